import { machineOf, placeOf } from "#contracts/places.ts";
import { useSessions } from "../sessions/sessions.ts";
import { useMachines } from "./machines.ts";

/** Gives the place that work on a machine begins in: its latest project, else its own folder. */
export function useStart(): (machine: string | undefined) => string | undefined {
  const sessions = useSessions();
  const machines = useMachines();
  return (machine) => {
    const latest = sessions.folders.find((folder) => machineOf(folder) === machine);
    if (latest || machine === undefined) return latest;
    const row = machines.get(machine);
    return placeOf(machine, row?.folder ?? row?.system?.home ?? "~");
  };
}
