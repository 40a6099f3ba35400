import type { Service } from "#runtime/service.ts";
import type { Records } from "../running/records.ts";

/** Says where each session is, for the workspace operations that know it only by its id. */
export function servePlaces(service: Service, { records }: { records: Records }): void {
  const cwdOf = (session: string): string | undefined =>
    (records.sessions.get(session) ?? records.trash.get(session))?.cwd;
  service.router.placeOfSession = async (session) => cwdOf(session);
  service.handle("sessions.place", ({ session }) => ({ cwd: cwdOf(session) }));
}
