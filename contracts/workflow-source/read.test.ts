import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { workflowSchema } from "../workflow-format.ts";
import { evaluate } from "./expression.ts";
import { resolveInputs } from "./inputs.ts";
import { readWorkflow } from "./read.ts";
import { fill, parseCondition } from "./template.ts";

const head = "name: Flow\nagent: claude\nsteps:\n  - id: a\n    prompt: Plan\n  - id: b\n";

test.each([
  ["    prompt: x\n    needs: [a, c]\n", 8, "There is no step c. The steps are a, b"],
  ["    prompt: x\n    needs:\n      - a\n      - b\n", 10, "cycle: b needs b"],
  ["    prompt: |\n      One\n      ${{ steps.a.output }}\n", 9, "a does not come before b"],
  ["    needs: [a]\n    prompt: ${{ steps.a.outputs }}\n", 8, "write one of status, output"],
  ["    prompt: ${{ inputs.constructor }}\n", 7, "There is no input constructor"],
  ["    prompt: ${{ inputs.x\n", 7, "never closed"],
  ["    needs: [a]\n    prompt: x\n    if: steps.a.status == 'success'\n", 9, "never success"],
  ["    needs: [a]\n    prompt: x\n    if: steps.a.status = 'failed'\n", 9, "not ="],
  ["    prompt: x\n    if: !inputs.skip\n", 8, "begins with ! in quotes"],
  ["    prompt: Note: this\n", 7, "holds a colon"],
  ["    promt: x\n", 7, "promt is not a known key"],
  ["    prompt: x\n    prompt: y\n", 8, "prompt is given twice"],
  ["    prompt: x\n    run: [ls]\n", 7, "prompt is for agent steps"],
  ["    prompt: x\n  - id: a\n    prompt: y\n", 8, "Another step is named a"],
  ["    run: npm test\n", 7, "run is a list"],
  ["    run: [echo, ${{ steps.a.output }}]\n", 7, "put a reference in quotes"],
  ["    needs: [a]\n    run: [echo, 'x ${{ steps.a.output }}']\n", 8, "whole argument"],
  ["    needs: [a]\n    run: [env, bash, -ec, '${{ steps.a.output }}']\n", 8, "as a script"],
  ["    needs: [a]\n    run: [cmd, /c, echo, '${{ steps.a.output }}']\n", 8, "as a script"],
  ["    needs: [a]\n    run: ['${{ steps.a.output }}']\n", 8, "program cannot"],
])("names the line of %j", (tail, line, words) => {
  for (const source of [head + tail, `\uFEFF${(head + tail).replaceAll("\n", "\r\n")}`])
    expect(readWorkflow(source).problems).toMatchObject([
      { line, message: expect.stringContaining(words) },
    ]);
});

test("reads numbers and empty keys as they were meant", () => {
  const tail =
    "    needs:\n    run: [sleep, 1.50]\n    env: { CI: true }\n    retries: '2'\ninputs:\n  goal:\n";
  expect(readWorkflow(head + tail).workflow.inputs).toEqual({ goal: {} });
  expect(readWorkflow(head + tail).workflow.steps[1]).toEqual({
    id: "b",
    run: ["sleep", "1.50"],
    env: { CI: "true" },
    retries: 2,
  });
});

test("refuses what unfolds past the limit, and takes an anchor used by every step", () => {
  const levels = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`);
  const bombs = [`k0: &k0 x\n${levels.join("\n")}`, "a: &a [*a]", "x".repeat(1_000_001)];
  expect(bombs.map((source) => readWorkflow(source).problems[0].message)).toEqual([
    expect.stringContaining("aliases written out"),
    expect.stringContaining("names no anchor"),
    expect.stringContaining("1000000 characters"),
  ]);
  const steps = Array.from({ length: 300 }, (_, n) => `  - { <<: *same, id: s${n} }\n`);
  const source = `name: Many\nsteps:\n  - &same { id: first, run: [ls] }\n${steps.join("")}`;
  expect(readWorkflow(source)).toMatchObject({
    problems: [],
    workflow: { steps: { length: 301 } },
  });
});

test("finds a cycle just where there is one, in YAML and in JSON", () => {
  const needs = fc.array(fc.uniqueArray(fc.nat(5), { maxLength: 2 }), {
    minLength: 6,
    maxLength: 6,
  });
  const check = (lists) => {
    const reaches = (from, depth) => depth > 6 || lists[from].some((to) => reaches(to, depth + 1));
    const steps = lists.map((list, n) => ({
      id: `s${n}`,
      run: ["ls"],
      needs: list.map((to) => `s${to}`),
    }));
    const workflow = { name: "Flow", steps };
    for (const source of [stringify(workflow), JSON.stringify(workflow, undefined, "\t")]) {
      const reading = readWorkflow(source);
      expect(reading.workflow).toEqual(workflow);
      expect(reading.problems.length).toBe(lists.some((_, n) => reaches(n, 0)) ? 1 : 0);
    }
  };
  fc.assert(fc.property(needs, check), { seed: 7, numRuns: 50 });
});

test("any text gets problems or a workflow, and is never thrown on", () => {
  const pieces = fc.constantFrom(
    ..."[]{}:,-&*!|>'\"#\n a1".split(""),
    "${{",
    "}}",
    "<<",
    "    run",
  );
  const check = (parts) => {
    const { workflow, problems } = readWorkflow(head + parts.join(""));
    return workflow !== undefined || problems.every(({ line }) => line >= 1);
  };
  fc.assert(fc.property(fc.array(pieces, { maxLength: 30 }), check), { seed: 7, numRuns: 300 });
});

test.each([
  ["inputs.n == 3 && inputs.n < 10", true],
  ["${{ inputs.text contains 'b c' }}", true],
  ["inputs.text > 0 || inputs.text <= 0", false],
  ["!(inputs.n == 3 || true && false)", false],
  ["inputs.list contains 2 && !(inputs.list contains 1)", true],
  ["inputs.none == null && inputs.none != 0", true],
])("%s is %s", (text, expected) => {
  const inputs = { n: "3", text: "a b c", list: [2, 10] };
  expect(evaluate(parseCondition(text), ([, name]) => inputs[name])).toBe(expected);
});

test("a value is filled in once, whatever it holds", () => {
  const text = fc
    .array(fc.constantFrom("${{ inputs.x }}", "$&", "}}", "a"))
    .map((all) => all.join(""));
  const check = (value) =>
    fill("<${{ inputs.x }}|${{ '${{' }}>", () => value) === `<${value}|\${{>`;
  fc.assert(fc.property(text, check), { seed: 7 });
});

test("inputs are typed, defaulted and refused by name", () => {
  const inputs = { n: { type: "number" }, on: { type: "boolean", default: true } };
  expect(resolveInputs({ inputs }, { n: "2.5" })).toEqual({ n: 2.5, on: true });
  expect(() => resolveInputs({ inputs }, {})).toThrow("n is required");
  expect(() => resolveInputs({ inputs }, { n: "" })).toThrow("must be a number");
  expect(() => resolveInputs({ inputs }, { n: 1, m: 1 })).toThrow("no input m");
});

test("the published schema is the one in use", () => {
  const published = new URL("../../docs/workflow.schema.json", import.meta.url);
  expect(JSON.parse(readFileSync(published, "utf8"))).toEqual(workflowSchema());
});
