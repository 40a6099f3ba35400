import type { Service } from "#runtime/service.ts";
import { type MachineList, rowOf } from "../list/list.ts";
import type { Checks } from "./check.ts";

export function serveSetup(service: Service, list: MachineList, checks: Checks): void {
  service.feeds.serve("machines.checks", checks.rows);
  service.handle("machines.test", ({ machine, draft, ask }) =>
    checks.run(draft ? rowOf(machine, draft) : list.require(machine), { ask, saved: !draft }),
  );
}
