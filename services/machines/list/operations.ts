import { folderOn } from "#contracts/machine-paths.ts";
import type { Service } from "#runtime/service.ts";
import type { MachineList } from "./list.ts";

export function serveList(service: Service, list: MachineList): void {
  service.feeds.serve("machines.list", list.rows);
  service.handle("machines.list", () => list.rows.all());

  service.handle("machines.add", ({ machine, ...settings }, call) =>
    call.commit(() => list.add(machine, settings)),
  );

  service.handle("machines.change", ({ machine, ...changes }, call) => {
    const { route, folder, node } = { ...list.require(machine), ...changes };
    const settings = { route, folder: folder ?? undefined, node: node ?? undefined };
    return call.commit(() => list.change(machine, settings));
  });

  service.handle("machines.remove", ({ machine }, call) =>
    call.commit(() => {
      list.remove(machine);
      return {};
    }),
  );

  service.handle("machines.resolveFolder", ({ machine, path }) => ({
    path: folderOn(list.require(machine), path),
  }));
}
