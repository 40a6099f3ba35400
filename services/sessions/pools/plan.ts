/** Undefined is the host. */
type Name = string | undefined;

export interface Member {
  machine?: string;
  limit: number;
}

export interface Waiter {
  session: string;
  /** The machines that are up and could take it, with the limits of its pool. */
  members: Member[];
}

/** An agent that runs, or is about to. */
export interface Occupant {
  session: string;
  machine: Name;
  /** Since when a pool's agent has had nothing to do. */
  idleSince?: number;
  leaving?: boolean;
}

export interface Plan {
  admit: { session: string; machine: Name }[];
  /** Idle agents to end, each for a session that waits. */
  evict: string[];
}

/** Serves the waiters in order. Each goes where the smallest share of the limit is in use. */
export function planFor(waiters: Waiter[], present: Occupant[]): Plan {
  const plan: Plan = { admit: [], evict: [] };
  const counts = countsOf(present);
  const loadOf = ({ machine, limit }: Member): number => (counts.get(machine) ?? 0) / limit;
  // Each of these makes room for one waiter. Those that are leaving anyway come first.
  const rank = ({ leaving, idleSince = 0 }: Occupant): number => (leaving ? -1 : idleSince);
  const spare = present.filter(isSpare).sort((first, second) => rank(first) - rank(second));
  const staying = countsOf(present.filter((each) => !isSpare(each)));

  for (const { session, members } of waiters) {
    const [free] = members
      .filter((member) => loadOf(member) < 1)
      .sort((first, second) => loadOf(first) - loadOf(second));
    if (free) {
      plan.admit.push({ session, machine: free.machine });
      counts.set(free.machine, (counts.get(free.machine) ?? 0) + 1);
      continue;
    }
    // On a machine that is past its limit, ending one agent may make no room.
    const hopeful = members.filter(({ machine, limit }) => (staying.get(machine) ?? 0) < limit);
    const index = spare.findIndex((each) =>
      hopeful.some(({ machine }) => machine === each.machine),
    );
    const [occupant] = index < 0 ? [] : spare.splice(index, 1);
    if (occupant && !occupant.leaving) plan.evict.push(occupant.session);
  }
  return plan;
}

function isSpare({ leaving, idleSince }: Occupant): boolean {
  return Boolean(leaving) || idleSince !== undefined;
}

function countsOf(occupants: Occupant[]): Map<Name, number> {
  const counts = new Map<Name, number>();
  for (const { machine } of occupants) counts.set(machine, (counts.get(machine) ?? 0) + 1);
  return counts;
}
