import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { Repository } from "../harness/repository.ts";
import { sharedBrowser } from "./fixtures.ts";
import { node, save, studioPath, workflowFile } from "./studio.ts";

const host = sharedHost();
const tabs = sharedBrowser();

const source = `# Keep me.
name: Sample
agent: fault
steps:
  - id: one # the first
    prompt: say one
  # About two.
  - id: two
    prompt: "say \${{ steps.one.output }}"
    needs: [one]
`;

async function open(text: string) {
  const project = Repository.create(host.scratch, { [workflowFile]: text });
  const tab = await tabs.signedOut(host);
  await tab.page.setViewport({ width: 1440, height: 900 });
  await tab.signInAt(studioPath(project.path));
  await tab.page.waitForSelector(".cm-content");
  return { tab, project, read: () => readFileSync(join(project.path, workflowFile), "utf8") };
}

test("mouse and keyboard edit the graph, and the file keeps its comments, CRLF and BOM", async () => {
  const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const { tab, read } = await open(windows(source));
  const edges = () => tab.page.$$eval("[data-edge]", (all) => all.map((each) => each.dataset.edge));

  await tab.press("Add a step");
  await tab.choose("Command step");
  await tab.page.waitForSelector("[data-main] input:focus");
  await tab.page.keyboard.type("echo 'a b' ${{ steps.one.output }}");
  await tab.sees("one does not come before command", ".cm-problem");
  await tab.page.waitForSelector(`${node("command")}.danger`);
  await tab.drag("[data-port=one]", node("command"));
  await tab.sees("No problems");

  await tab.page.focus(node("two"));
  for (const key of ["c", "ArrowRight", "Enter"]) await tab.keys(key);
  expect(await edges()).toEqual(["one two", "one command", "two command"]);
  await tab.drag("[data-port=command]", node("one"));
  await tab.sees("that would be a cycle");
  const { x, y } = await tab.page.$eval("[data-edge='one command'] .line", (line) => {
    const point = line.getPointAtLength(line.getTotalLength() / 2);
    return (({ x, y }) => ({ x, y }))(point.matrixTransform(line.getScreenCTM()));
  });
  await tab.page.mouse.click(x, y);
  await tab.click(".unlink button");
  expect(await edges()).toEqual(["one two", "two command"]);

  await tab.page.focus(node("one"));
  await tab.keys("F2");
  await tab.page.waitForSelector("[data-name]:focus");
  await tab.page.keyboard.type("first\n");
  await tab.page.focus(node("two"));
  await tab.keys("Delete");
  expect(await edges()).toEqual(["first command"]);
  await tab.keys("Control+z");
  expect(await edges()).toEqual(["first two", "two command"]);

  await save(tab);
  const added = `  - id: command\n    needs: [two]\n    run: [echo, a b, "\${{ steps.first.output }}"]\n`;
  expect(read()).toBe(windows(source.replace(/(?<!say )\bone\b/g, "first") + added));
  expect(await tab.violations()).toEqual([]);
});

test("broken source keeps its text and graph over a reload, and a change on disk is a conflict", async () => {
  const { tab, project, read } = await open(source);
  await tab.click(".cm-line:last-child");
  await tab.page.keyboard.sendCharacter("  - { id: three, needs: [two], approval: Sure?");
  await tab.sees("last graph that could be drawn");
  await tab.page.waitForSelector("[data-kept=true]");
  await tab.page.reload();
  await tab.sees("approval: Sure?", ".cm-content");
  await tab.lists("[data-step] .name", ["one", "two"]);

  await tab.click(".cm-line:first-child");
  await tab.keys("Control+End");
  await tab.page.keyboard.sendCharacter(" }");
  await tab.page.waitForSelector(`${node("three")}[aria-pressed=true]`);

  project.write({ [workflowFile]: `${source}# Theirs.\n` });
  await tab.sees("This file changed on disk");
  await tab.press("Save over the file on disk");
  await tab.seesNo("This file changed on disk");
  expect(read()).toBe(`${source}  - { id: three, needs: [two], approval: Sure? }`);
});
