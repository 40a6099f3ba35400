import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";
import { tools } from "../harness/paths.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";
import { png } from "../inspection/script.ts";
import { sharedBrowser } from "../ui/fixtures.ts";

const host = sharedHost();
const tabs = sharedBrowser();

test("the workspace's panels work on another machine, and never show a raw place", async () => {
  const far = await addMachine(host);
  const repository = Repository.create(far, {
    "src/a.ts": "one\ntwo\n",
    "dot.png": Buffer.from(png, "base64"),
  });
  await host.call("agents.add", { agent: "far", command: [host.scratch.node, tools.faultAgent] });
  const opening = { agent: "far", cwd: far.place(repository.path), worktree: {} };
  const [tab, conversation] = await tabs.watching(host, "say see src/a.ts:2", opening);
  const { session } = conversation;
  const [{ path }] = await host.json(["worktrees", "list"]);
  await conversation.result();
  await tab.page.setViewport({ width: 1280, height: 800 });
  const show = async (address, text) => {
    expect(await tab.page.evaluate("document.body.innerText")).not.toContain("@box:");
    await tab.visit(address);
    await tab.sees(text);
  };

  await tab.click("a.path");
  await tab.lists(".cm-activeLine", ["two"]);
  await tab.page.waitForSelector(".cm-content:focus");
  await tab.page.keyboard.sendCharacter("far ");
  await tab.keys("Control+s");
  await eventually("the save", () =>
    readFileSync(join(path, "src/a.ts"), "utf8").includes("far two"),
  );
  await tab.press("File actions");
  await tab.choose("Open in VS Code");
  await tab.sees("VS Code has no link that leads to this file on box.");
  await show(`/sessions/${session}?panel=files`, "dot.png");
  await tab.click("[role=treeitem][title='dot.png']");
  await tab.page.waitForFunction("document.querySelector('img[src^=blob]')?.naturalWidth > 0");
  await tab.fill("Search in files", "FAR", "searchbox");
  await tab.lists("[role=option] mark", ["far"]);

  await show(`/sessions/${session}?panel=git`, "far two");
  await tab.press("Comment on line 2");
  await tab.fill("Comment for the agent", "Use digits");
  await tab.press("Save the comment");
  await tab.sees("1 comment");
  await tab.page.reload();
  await tab.sees("Use digits");
  await tab.press("Discard src/a.ts");
  await tab.seesNo("far two", "[role=tabpanel] .added");
  await tab.press("Undo");
  await tab.sees("far two");

  await tab.keys("Control+k");
  await tab.page.keyboard.type("New terminal");
  await tab.sees("New terminal", "dialog");
  await tab.keys("Enter");
  await tab.page.waitForSelector(".xterm textarea:focus");
  await tab.page.keyboard.type(": > typed; echo answer$((6 * 7))\n");
  await tab.sees("answer42", ".xterm-rows");
  expect(existsSync(join(path, "typed"))).toBe(true);
  await show(`/sessions/${session}?panel=checkpoints`, "Before turn 1");
  await tab.sees("answer42", ".xterm-rows");
  await show(`/sessions/${session}?panel=pull-request`, "GitHub");
  await show("/worktrees", "2 uncommitted");
  await tab.sees("· box");
  expect(await tab.violations()).toEqual([]);

  await show("/settings/execution", "No program is allowed yet.");
  await tab.pick("Machine", "box");
  await tab.fill("A program’s name or path", "node");
  await tab.press("Allow it");
  await tab.sees(join(far.bin, "node"));
  expect(await tab.violations()).toEqual([]);
  await show("/settings/worktrees", "Branch prefix");
  await tab.pick("Machine", "box");
  await tab.page.waitForSelector(`input[placeholder^="${far.home}"]`);
  await show("/", "box");

  const route = { kind: "prefix", command: ["no-such-program"] };
  await host.call("machines.change", { machine: "box", route });
  await show(`/sessions/${session}?panel=files`, "The link to box is down. There is no program");
  await host.call("machines.change", { machine: "box", route: { ...route, command: far.enter } });
  await tab.sees("dot.png");
  await tab.seesNo("Reconnect now");
});
