import { expect, test } from "vitest";
import { RecordKind } from "#machine/keeper/protocol.ts";
import { deadlineOf } from "./deadline.ts";
import { cancelAll } from "./queue.ts";
import { Simulation } from "./simulation.test-support.ts";
import { sessionOf } from "./views.ts";

const done = { result: { stopReason: "end_turn" } };

test("an agent that cannot be heard has no deadline, and then has its whole time again", () => {
  const simulation = new Simulation().begin();
  simulation.reply(done);
  expect(deadlineOf(simulation.step.state, 30, undefined)).toBeUndefined();
  expect(deadlineOf(simulation.step.state, 30, 9e9).at).toBe(9e9 + 30 * 60_000);
});

test("the time to stop runs only once the spool shows that the agent was told", () => {
  const simulation = new Simulation().begin();
  const { state, timeline } = simulation.step;
  timeline.now = -60_000;
  simulation.perform(cancelAll);
  simulation.hear(`${state.process.writes - 1} {}`, RecordKind.wrote);
  expect(deadlineOf(state, 30, -Infinity)).toBeUndefined();
  simulation.hear(`${state.process.writes} {}`, RecordKind.wrote);
  expect(deadlineOf(state, 30, -Infinity).at).toBe(timeline.now + 5000);
});

test("a prompt stays queued while the link is down", () => {
  const simulation = new Simulation().begin();
  simulation.reply(done);
  simulation.perform(({ state }) => (state.linkDown = true));
  simulation.prompt("Second");
  expect(sessionOf(simulation.step.state)).toMatchObject({ status: "queued", waitsFor: "link" });
  simulation.perform(({ state }) => delete state.linkDown);
  expect(simulation.sent.at(-1).params.prompt).toEqual([{ type: "text", text: "Second" }]);
});

test.each(["{", "null", "7"])("an exit record that reads %s ends the turn, and no more", (text) => {
  const simulation = new Simulation().begin();
  simulation.hear(`${simulation.step.state.process.writes} {}`, RecordKind.wrote);
  simulation.hear(text, RecordKind.exit);
  expect(simulation.items().at(-1)).toMatchObject({ kind: "outcome", status: "interrupted" });
});
