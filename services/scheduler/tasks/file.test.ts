import fc from "fast-check";
import { expect, test } from "vitest";
import { Definition } from "#contracts/tasks.ts";
import { readTasks, writeTasks } from "./file.ts";

const task = (fields) =>
  Definition.parse({ name: "Nightly", prompt: "Test", agents: ["a"], cwd: "/srv/app", ...fields });
const { text } = writeTasks([task({})]);

test("any name and prompt come back as they were", async () => {
  const words = fc.string({ unit: "binary", maxLength: 30 }).map((each) => `x${each}x`);
  const property = fc.asyncProperty(words, words, async (name, prompt) => {
    const [read] = await readTasks(writeTasks([task({ name, prompt })]).text);
    expect(read).toMatchObject({ name: task({ name }).name, prompt });
  });
  await fc.assert(property, { seed: 7 });
});

test("a file holds no machine, path, key or attachment, and says what it left out", () => {
  const prompt = `Read /srv/a+p/x.ts, not /srv/a+p2. Use sk-${"k".repeat(30)}`;
  const written = writeTasks([task({ cwd: "@box:/srv/a+p", prompt, attachments: ["id-1"] })]);
  expect(JSON.parse(written.text).tasks[0]).toMatchObject({
    project: "a+p",
    prompt: "Read ./x.ts, not /srv/a+p2. Use [redacted]",
  });
  expect(written.text).not.toMatch(/box|id-1/);
  expect(written.notes).toHaveLength(3);
});

test.for([
  ["a BOM and CRLF", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["a comment and a trailing comma", `// Mine\n${text.replace('"app"', '"app",')}`],
  ["a null", text.replace('"agents"', '"branch": null, "agents"')],
  ["only the list", JSON.stringify(JSON.parse(text).tasks)],
  ["only one task", JSON.stringify(JSON.parse(text).tasks[0])],
])("a file with %s reads like a clean one", async ([, variant]) => {
  expect(await readTasks(variant)).toEqual(await readTasks(text));
});

test.for([
  [text.slice(0, 80), "on line 6"],
  [text.replace('"ask"', '"all"'), "Task 1, permissions"],
  [text.replace('"overlap"', '"overlaps"'), "overlaps"],
  [text.replace('"version": 1', '"version": 2'), "A newer Bosun"],
  ["[]", "holds no tasks"],
  ["[".repeat(100_000), "is not JSON"],
])("a faulty file is refused with the place of its fault (%#)", async ([faulty, why]) => {
  await expect(readTasks(faulty)).rejects.toThrow(why);
});
