import { BosunError } from "#contracts/errors.ts";
import { type HostGrant, type HostGrants, hostFileLimits } from "#contracts/machine-access.ts";
import { machineOf } from "#contracts/places.ts";
import { Granted, grantFor } from "#machine/granted.ts";
import type { Service } from "#runtime/service.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Parts } from "../parts.ts";

/** The one way for an agent on another machine to read a file of the host. */
export function serveHostFiles(service: Service, { records, hooks }: Parts): void {
  const rows = new Collection<HostGrants>(service.store, "host_grants");
  hooks.erase.push(async (session) => rows.remove(session));
  service.feeds.serve("hostFiles.grants", rows);

  function grantsOf(session: string): HostGrant[] {
    records.require(session);
    return rows.get(session)?.grants ?? [];
  }

  function save(session: string, grants: HostGrant[]): HostGrant[] {
    if (grants.length > 0) rows.put({ id: session, grants });
    else rows.remove(session);
    return grants;
  }

  service.handle("hostFiles.grant", async ({ session, path }, call) => {
    const { cwd, pool } = records.require(session);
    if (machineOf(cwd) === undefined && !pool) {
      const hint = "Its agent reads files here by itself, as far as its confinement allows.";
      throw new BosunError("conflict", "This session runs on the host.", hint);
    }
    const grant = await grantFor(path, service.home);
    const others = grantsOf(session).filter((each) => each.path !== grant.path);
    if (others.length >= hostFileLimits.grants) {
      const message = `A session can have ${hostFileLimits.grants} grants.`;
      throw new BosunError("too_large", message, "Grant the folder that holds them instead.");
    }
    return call.commit(() => save(session, [...others, grant]));
  });

  service.handle("hostFiles.revoke", async ({ session, path }, call) => {
    // It may be named as it was when it was granted, through a link.
    const real = await grantFor(path, service.home).catch(() => undefined);
    const grants = grantsOf(session);
    const revoked =
      grants.find((each) => each.path === path) ?? grants.find((each) => each.path === real?.path);
    if (!revoked) {
      const hint = `\`bosun host-files ${session}\` lists its grants.`;
      throw new BosunError("not_found", `${path} is not granted to this session.`, hint);
    }
    const rest = grants.filter((each) => each !== revoked);
    return call.commit(() => save(session, rest));
  });

  service.handle("hostFiles.list", ({ session, path, offset }) => {
    const grants = grantsOf(session);
    if (path === undefined) return { entries: grants };
    return new Granted(grants, service.home).list(path, offset);
  });

  service.handle("hostFiles.read", ({ session, path, offset, bytes }) =>
    new Granted(grantsOf(session), service.home).read(path, offset, bytes),
  );
}
