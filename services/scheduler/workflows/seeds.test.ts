import { expect, test } from "vitest";
import { Graph } from "#contracts/workflow-source/graph.ts";
import { debugSeeds, derivedSeeds } from "./seeds.ts";

test("a run derived from a debug run does the steps that it left out", () => {
  const steps = ["tried", "apart"].map((id) => ({ id, run: ["true"] }));
  const plan = { workflow: { name: "Two", steps }, inputs: {} };
  const seeds = debugSeeds(plan, { step: "tried", onward: false, outputs: {} });
  expect(seeds.map(({ status }) => status)).toEqual(["pending", "skipped"]);

  const ended = new Map(seeds.map((seed) => [seed.step, { id: seed.step, ...seed }]));
  const earlier = { ...plan, id: "debug", graph: new Graph(steps), steps: ended };
  const derived = derivedSeeds(plan, earlier, "tried");
  expect(derived.map(({ status }) => status)).toEqual(["pending", "pending"]);
});
