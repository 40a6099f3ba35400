import { EventEmitter } from "node:events";
import { isAbsolute } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { BosunError } from "#contracts/errors.ts";
import { folderOn } from "#contracts/machine-paths.ts";
import type { MachineRow, MachineSettings, System } from "#contracts/machines.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Store } from "#runtime/store/store.ts";
import { addressOf } from "./address.ts";

interface Events {
  /** Its route or its Node is now another, so a link to it is out of date. */
  changed: [machine: string];
  removed: [machine: string];
  /** A test or an installation has just succeeded, so a link that was waiting can try again. */
  reachable: [machine: string];
}

/** The saved machines. */
export class MachineList extends EventEmitter<Events> {
  readonly rows: Collection<MachineRow>;

  constructor(private readonly store: Store) {
    super();
    this.rows = new Collection(store, "machines");
  }

  require(machine: string): MachineRow {
    const row = this.rows.get(machine);
    if (row) return row;
    const names = this.rows.all().map(({ id }) => id);
    const hint = names.length > 0 ? `There are: ${names.join(", ")}.` : "Add it first.";
    throw new BosunError("not_found", `There is no machine ${machine}.`, hint);
  }

  add(machine: string, settings: MachineSettings): MachineRow {
    const twin = this.rows.all().find(({ id }) => id.toLowerCase() === machine.toLowerCase());
    if (twin) {
      const hint = "Choose another name, or change or remove that one.";
      throw new BosunError("conflict", `There is already a machine ${twin.id}.`, hint);
    }
    const row = rowOf(machine, settings);
    this.rows.put(row);
    return row;
  }

  change(machine: string, settings: MachineSettings): MachineRow {
    const before = this.require(machine);
    const same = sameWay(before, settings);
    const system = same ? before.system : undefined;
    const row = { ...rowOf(machine, settings), createdAt: before.createdAt, system };
    this.rows.put(row);
    if (!same) this.store.afterCommit(() => this.emit("changed", machine));
    return row;
  }

  remove(machine: string): void {
    this.require(machine);
    this.rows.remove(machine);
    this.store.afterCommit(() => this.emit("removed", machine));
  }

  /** Whether the machine is still there, and still reached in that way. */
  isCurrent(tried: MachineRow): boolean {
    const row = this.rows.get(tried.id);
    return row !== undefined && sameWay(row, tried);
  }

  found(tried: MachineRow, system: System): void {
    if (this.isCurrent(tried)) this.rows.put({ ...this.require(tried.id), system });
  }
}

function sameWay(first: MachineSettings, second: MachineSettings): boolean {
  return first.node === second.node && isDeepStrictEqual(first.route, second.route);
}

/** Refuses settings that contradict each other. */
export function rowOf(id: string, { route, folder, node }: MachineSettings): MachineRow {
  if (route.kind === "ssh" && (route.runtime === "wsl") !== (route.distribution !== undefined)) {
    throw new BosunError("invalid", "The runtime wsl takes a distribution, and no other does.");
  }
  if (route.kind === "ssh" && route.identity && route.vaultKey) {
    throw new BosunError("invalid", "Give a key file or a key in the vault, not both.");
  }
  for (const mount of route.kind === "prefix" ? route.mounts : []) {
    if (!isAbsolute(mount.host) || !mount.machine.startsWith("/")) {
      const message = `Both ends of the mount ${mount.host}=${mount.machine} must be whole paths.`;
      throw new BosunError("invalid", message);
    }
  }
  return {
    id,
    route,
    folder: folder?.startsWith("~") ? folder : folder && folderOn({ id, route }, folder),
    node: node && folderOn({ id, route }, node),
    address: addressOf(route),
    createdAt: Date.now(),
  };
}
