import fc from "fast-check";
import { expect, test } from "vitest";
import { planFor } from "./plan.ts";

const members = [
  { machine: "small", limit: 1 },
  { machine: "large", limit: 4 },
];
const waiter = (session, among = members) => ({ session, members: among });

test("work spreads by the share of each limit", () => {
  const { admit } = planFor(
    [..."abcdef"].map((id) => waiter(id)),
    [],
  );
  expect(admit.map(({ machine }) => machine)).toEqual([
    "small",
    "large",
    "large",
    "large",
    "large",
  ]);
});

test("each waiter ends one idle agent, the longest idle, unless one is leaving anyway", () => {
  const only = [{ machine: "large", limit: 4 }];
  const present = [{ idleSince: 9 }, { idleSince: 3 }, { leaving: true }, {}].map(
    (each, index) => ({
      ...each,
      session: `s${index}`,
      machine: "large",
    }),
  );
  const evicted = (waiters) =>
    planFor(
      waiters.map((id) => waiter(id, only)),
      present,
    ).evict;
  expect([evicted(["a"]), evicted(["a", "b"]), evicted([..."abcd"])]).toEqual([
    [],
    ["s1"],
    ["s1", "s0"],
  ]);
});

test("an idle agent is left alone where its end would make no room", () => {
  const present = [
    { session: "sent straight there", machine: "small" },
    { session: "idle", machine: "small", idleSince: 1 },
  ];
  expect(planFor([waiter("a", [members[0]])], present)).toEqual({ admit: [], evict: [] });
});

test("no limit is passed, and nobody is left waiting for a slot that is free or went to a later one", () => {
  const waiters = fc
    .array(fc.subarray(members))
    .map((all) => all.map((among, index) => waiter(`${index}`, among)));
  const present = fc.array(
    fc.record({ session: fc.string(), machine: fc.constantFrom("small", "large") }),
    { maxLength: 4 },
  );
  const holds = (all, busy) => {
    const { admit } = planFor(all, busy);
    for (const { session, members: among } of all) {
      const ahead = [...busy, ...admit.filter((each) => Number(each.session) < Number(session))];
      const free = among.filter(
        ({ machine, limit }) => ahead.filter((each) => each.machine === machine).length < limit,
      );
      const given = admit.find((each) => each.session === session)?.machine;
      expect(free.length > 0 ? free.map(({ machine }) => machine) : [undefined]).toContain(given);
    }
  };
  fc.assert(fc.property(waiters, present, holds), { seed: 1 });
});
