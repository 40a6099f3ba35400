import { BosunError } from "#contracts/errors.ts";
import { digestOf } from "#runtime/secrets.ts";
import type { Service } from "#runtime/service.ts";

export interface Identity {
  name: string;
  /** Its route in one line, for people. */
  address: string;
  digest: string;
}

/**
 * What an approval for a machine is bound to. Its name is not enough, since anyone with the API
 * token can make that name lead elsewhere.
 */
export async function identityOf(service: Pick<Service, "call">, name: string): Promise<Identity> {
  const row = (await service.call("machines.list", {})).find(({ id }) => id === name);
  if (!row) throw new BosunError("not_found", `There is no machine ${name}.`);
  const digest = digestOf(JSON.stringify([name, row.route, row.node, row.createdAt]));
  return { name, address: row.address, digest };
}
