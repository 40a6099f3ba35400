import { expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { sharedBrowser } from "./fixtures.ts";

const host = sharedHost();
const tabs = sharedBrowser();

test("Shift+Enter and an input method's Enter do not send, nor Enter once Ctrl+Enter is chosen, and a draft survives a reload", async () => {
  const [tab, conversation] = await tabs.watching(host, "say hello");
  const { keyboard } = tab.page;
  await tab.fill("Prompt", "one");
  await keyboard.down("Shift");
  await keyboard.press("Enter");
  await keyboard.up("Shift");

  const protocol = await tab.page.createCDPSession();
  await protocol.send("Input.imeSetComposition", {
    text: "にほん",
    selectionStart: 3,
    selectionEnd: 3,
  });
  await protocol.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await keyboard.sendCharacter("日本");

  await tab.page.reload();
  expect(await tab.draft()).toBe("one\n日本");
  await tab.page.waitForSelector("textarea:focus");
  await keyboard.press("Enter");
  const sent = await conversation.timeline.find(({ kind, turn }) => kind === "user" && turn === 2);
  expect(sent.text).toBe("one\n日本");
  expect(await tab.draft()).toBe("");

  await tab.visit("/settings/composer");
  await tab.press("Ctrl+Enter", "radio");
  await tab.sees("The session’s own");
  expect(await tab.violations()).toEqual([]);
  await tab.visit(`/sessions/${conversation.session}`);
  await tab.fill("Prompt", "one");
  await tab.page.keyboard.type("\ntwo");
  await tab.keys("Control+Enter");
  const second = await conversation.timeline.find(
    ({ kind, turn }) => kind === "user" && turn === 3,
  );
  expect(second.text).toBe("one\ntwo");
});

test("a refused prompt goes back to its draft, with the reason", async () => {
  const tab = await tabs.signedIn(host, `/?agent=fault&cwd=${host.scratch.root}/gone`);
  await tab.send("say my careful words");
  await tab.sees("gone", "[role=alert]");
  expect(await tab.draft()).toBe("say my careful words");
});

test("prompts queue during a turn and can be removed, and Stop, a draft or a queued prompt ends the turn", async () => {
  const [tab, conversation] = await tabs.watching(host, "say busy ;; gate never");
  await tab.sees("Working…");
  await tab.send("say unwanted");
  await tab.sees("Queued say unwanted");
  expect(await tab.violations()).toEqual([]);
  await tab.press("Remove from queue: say unwanted");
  await tab.seesNo("Queued");
  expect((await conversation.result(2)).status).toBe("cancelled");

  await tab.press("Stop");
  await tab.sees("Stopped after");
  expect((await conversation.result(1)).status).toBe("cancelled");

  await conversation.send("say again ;; gate never");
  await conversation.heard("again");
  await conversation.send("say waiting");
  await tab.fill("Prompt", "say steered ;; gate never");
  await tab.sees("Queued say waiting");
  await tab.keys("Control+Shift+Enter");
  await conversation.heard("steered");
  await tab.press("Move: say waiting");
  await tab.choose("Interrupt");
  const results = await Promise.all([3, 5, 4].map((turn) => conversation.result(turn)));
  expect(results.map(({ status }) => status)).toEqual(["cancelled", "cancelled", "completed"]);
});

test("the composer is enlarged for one prompt, and pickers change options, of which one needs auto", async () => {
  // Under this id, Bosun knows which modes still ask.
  await host.addFaultAgent("claude", { AGENT_MODE: "default" });
  const [tab, conversation] = await tabs.watching(host, "say hello", { agent: "claude" });
  await tab.sees("Done in");
  const share = "document.querySelector('textarea').offsetHeight / innerHeight";
  await tab.keys("Alt+KeyL");
  await tab.page.waitForFunction(`${share} > 0.5`);
  await tab.send("say more");
  await tab.lists("[data-kind=agent]", ["hello", "more"]);
  expect(await tab.page.evaluate(share)).toBeLessThan(0.2);
  await conversation.result();

  await tab.keys("Alt+KeyM");
  await tab.choose("large");
  await tab.page.waitForSelector("textarea:focus");
  for (const mode of ["plan", "default"]) {
    await tab.keys("Alt+Shift+KeyM");
    await tab.page.waitForSelector(`button[aria-label='Mode: ${mode}']`);
  }
  await tab.press("Mode: default");
  await tab.sees("Needs permissions set to", "[role=menuitemradio][aria-disabled=true]");
  expect(await tab.violations()).toEqual([]);
  await tab.page.keyboard.press("Escape");

  await tab.pick("Permissions", "Allow everything");
  await tab.sees("Allow everything", "button");
  await tab.pick("Mode", "bypassPermissions");
  await tab.sees("bypassPermissions", "button");
  const chosen: unknown = JSON.parse((await conversation.run("options")).text);
  expect(chosen).toMatchObject({ model: "large", mode: "bypassPermissions" });
});

test("a project's saved defaults fill in its next session", async () => {
  const cwd = host.folder();
  const tab = await tabs.signedIn(host, `/?cwd=${cwd}&agent=demo`);
  await tab.pick("Agent", "fault");
  await tab.sees("Bosun does not know whether fault asks");
  await tab.pick("Permissions", "Allow edits");
  await tab.press("Save as default");
  await tab.sees("Project default");

  await tab.visit(`/?cwd=${cwd}`);
  await tab.send("say hello");
  await tab.sees("Done in");
  const [latest] = await host.call("sessions.list", {});
  expect(latest).toMatchObject({ cwd, agent: "fault", permissions: "edits" });
});

test("queued prompts are edited and reordered, and a removal is undone", async () => {
  const [tab, conversation] = await tabs.watching(host, "gate go");
  for (const prompt of ["say one", "say two", "say three"]) await conversation.send(prompt);
  const queue = "[aria-label='Queued prompts']";
  await tab.press("Edit: say one");
  await tab.fill("Queued prompt", "say first");
  expect(await tab.violations()).toEqual([]);
  await tab.page.keyboard.press("Enter");
  await tab.press("Move: say first");
  await tab.choose("Move down");
  await tab.sees("say two Queued say first Queued say three", queue);
  await tab.drag(`${queue} li:last-child`, `${queue} li:first-child`);
  await tab.sees("say three Queued say two Queued say first", queue);
  await tab.press("Remove from queue: say two");
  await tab.press("Undo");
  await tab.sees("say three Queued say two Queued say first", queue);

  await tab.press("Edit: say first");
  await tab.fill("Queued prompt", "say too late");
  conversation.open("go");
  await tab.sees("Your text is in the draft");
  expect(await tab.draft()).toBe("say too late");
  await conversation.heard("threetwofirst");
});

test("each new-session tab keeps its own setup, which a link to another folder does not get", async () => {
  const cwd = host.folder();
  const tab = await tabs.signedIn(host, `/?tab=a&cwd=${cwd}&agent=fault`);
  await tab.sees("fault", "button");
  await tab.pick("Permissions", "Allow everything");
  await tab.fill("Prompt", "say mine");
  for (const address of [`/?tab=b&cwd=${cwd}`, `/?tab=a&cwd=${host.folder()}`]) {
    await tab.visit(address);
    await tab.sees("Ask first", "button");
  }

  await tab.visit("/?tab=a");
  await tab.press("Send");
  await tab.sees("Done in");
  const [latest] = await host.call("sessions.list", {});
  expect(latest).toMatchObject({ cwd, agent: "fault", permissions: "auto", title: "say mine" });
});
