// A place says where something is: `/srv/app` is on the host, and `@box:/srv/app` on the machine
// `box`. Code that forgets the machine gets no absolute path, so it cannot act on the host's folder.
// The clients import this, so it holds no schema.

export const machineNamePattern = /^[A-Za-z0-9][\w.-]{0,62}$/;

/** No machine means the host. Ids that belong to a machine are written in the same way. */
export function placeOf(machine: string | undefined, path: string): string {
  return machine === undefined ? path : `@${machine}:${path}`;
}

export function machineOf(place: string): string | undefined {
  return /^@([^:/\\]+):/.exec(place)?.[1];
}

/** As its own machine writes it. */
export function pathOf(place: string): string {
  const machine = machineOf(place);
  return machine === undefined ? place : place.slice(machine.length + 2);
}
