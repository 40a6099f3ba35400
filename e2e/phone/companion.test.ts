import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { planOf, scriptedAgents } from "../builds/rig.ts";
import { addChannel, bind } from "../channels/setup.ts";
import { Telegram } from "../channels/stand-ins/telegram.ts";
import { Parent } from "../delegation/parent.ts";
import { Conversation } from "../harness/conversation.ts";
import { pairTab, serveHttps } from "../harness/devices.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { build, cache, isDraft } from "../harness/paths.ts";
import { Repository } from "../harness/repository.ts";
import { eventually } from "../harness/waiting.ts";
import { launchTestBrowser } from "../ui/browser.ts";
import { Tab } from "../ui/tab.ts";
import { addResource, createVault, passphrase, unlock } from "../vault/vault.ts";
import { Phone, screen } from "./phone.ts";
import { sharedPushService } from "./push-service.ts";

// Each test begins with a paired phone on its first page, and a session at rest.

const service = await sharedPushService();
const mailbox = service.mailbox();
/** A build of its own, so that it can be upgraded. */
const copy = mkdtempSync(join(cache, "phone-"));
cpSync(build, copy, { recursive: true, filter: (path) => !isDraft(path) });
afterAll(() => rmSync(copy, { recursive: true }));
const host = sharedHost({
  program: join(copy, "bosun.js"),
  env: { BOSUN_PUSH_ORIGINS: service.origin },
});
const scripted = scriptedAgents(host);
let browser, phone, tab, device, conversation;

beforeAll(async () => {
  const { origin, flags } = await serveHttps(host);
  browser = await launchTestBrowser({ flags, whole: true });
  phone = await Phone.open(browser, host, origin, mailbox);
  tab = phone.tab;
  const cwd = Repository.create(host.scratch, { "limits.ts": "export const retries = 1;\n" }).path;
  conversation = await Conversation.start(host, "say The uploads are fixed", {
    cwd,
    title: "Fix uploads",
  });
  await conversation.result();
  await createVault(host);
});
beforeEach(async () => {
  await tab.page.setViewport(screen);
  await conversation.cancel();
  if ((await host.call("devices.list", {})).length > 0) await phone.goHome();
  else device = await pairTab(tab, "companion");
});
afterAll(() => browser.close());
afterEach(() => {
  const problems = [...tab.problems.splice(0), ...phone.refused.splice(0)];
  if (problems.length > 0) throw new Error(problems.join("\n"));
});

async function send(prompt, button = "Send") {
  await tab.fill("Prompt", prompt);
  await phone.tap(button);
}

const openSession = () => tab.click(`a[href="/sessions/${conversation.session}"]`);

const pushed = (matches) =>
  eventually("a push", () => mailbox.received.map(({ message }) => message).find(matches));

async function subscribe() {
  await phone.tap("Settings", "link");
  if ((await host.call("push.list", {})).length === 0)
    await phone.tap("Notify this device", "checkbox");
  await tab.sees("Send a test");
  await tab.page.waitForSelector("input:disabled", { hidden: true });
  mailbox.received.length = 0;
}

/** Has the agent say this, and waits until the phone's copy holds it. */
async function keep(text) {
  await conversation.run(`say ${text}`);
  await eventually("the copy", async () => (await phone.stored()).includes(`"text":"${text}"`));
}

test("a paired phone shows what needs its user, can be installed, and a refused call is noticed", async () => {
  await conversation.run("say Done");
  await tab.sees("Fix uploads Finished", "[aria-label='Needs you']");
  expect(await phone.faults()).toEqual([]);
  expect(await phone.installabilityErrors()).toEqual([]);

  await tab.page.evaluate(`fetch("/api/vault.list", {
    method: "POST", headers: { authorization: "Bearer " + localStorage["bosun.key"] } })`);
  expect(await eventually("the refusal", () => phone.refused.pop())).toContain("vault.list");
});

test("it reads a result, prompts, answers a permission and reads the diff", async () => {
  await conversation.run("say The tests pass");
  await openSession();
  await tab.sees("The tests pass", "[data-kind=agent]");
  await send("ask npm test ;; write limits.ts export const retries = 5;");
  await tab.sees("npm test", "[aria-label='Permission request']");
  await tab.seesNo("Always");
  expect(await phone.faults()).toEqual([]);
  await phone.tap("Allow once");
  expect(await conversation.result()).toMatchObject({ status: "completed", text: "once" });

  await phone.tap("Changes");
  await tab.sees("retries = 5", ".line.added");
  expect(await phone.faults()).toEqual([]);
  await phone.tap("Back");
  await tab.page.waitForSelector("section[aria-label=Changes]", { hidden: true });
  const offered = await tab.page.$$eval(".outcome button", (all) =>
    all.map((each) => each.ariaLabel),
  );
  expect(new Set(offered)).toEqual(new Set(["Show this turn’s changes"]));
});

test("it steers and stops with the keyboard up, asks for nothing refused, and takes dictation", async () => {
  await openSession();
  await tab.page.setViewport({ ...screen, height: 380 });
  await send("say holding ;; gate never");
  await tab.sees("Working…");
  await tab.fill("Prompt", "say steered ;; gate never");
  expect(await phone.misfits()).toEqual([]);
  await phone.tap("Interrupt the turn and send now");
  await conversation.heard("steered");
  await phone.tap("Stop");
  expect(await conversation.result()).toMatchObject({ status: "cancelled" });
  await tab.page.setViewport(screen);

  await phone.tap("Add to the prompt");
  await tab.page.waitForSelector("[role=menuitem]");
  expect((await tab.texts("[role=menuitem]")).join()).not.toMatch(/Mention|output|Enhance/);
  await tab.keys("Escape");
  for (const sign of ["@", "/", "#"]) {
    await tab.fill("Prompt", sign);
    await tab.sees({ "@": "file’s path", "/": "ommand", "#": "#explain" }[sign], ".composer");
  }
  await tab.keys("Backspace");

  // The browser's own recogniser needs its maker's servers.
  await tab.page.evaluate(`window.SpeechRecognition = class {
    start() {
      this.onstart();
      const result = Object.assign([{ transcript: "run the tests" }], { isFinal: true });
      this.onresult({ resultIndex: 0, results: [result] });
    }
    stop() { this.onend(); }
  }`);
  await phone.tap("Dictate");
  await phone.tap("Finish");
  expect(await tab.draft()).toBe("run the tests");
});

test("it finds, starts a session, and is led home from a page that it does not have", async () => {
  await tab.visit("/vault");
  await phone.tap("Find", "link");
  await tab.page.locator("input").fill("uploads are fixed");
  await tab.sees("Reply", "main li");
  await phone.tap("New session", "link");
  await tab.sees("What shall we work on?");
  expect(await phone.faults()).toEqual([]);
  await send("say Begun by phone");
  await tab.sees("Begun by phone", "[data-kind=agent]");
});

test("it answers a delegation, a budget, a build's plan and a chat message", async () => {
  async function answer(text, button) {
    await tab.sees(text, "[data-request]");
    await tab.seesNo("Always", "[data-request]");
    expect(await phone.misfits(), button).toEqual([]);
    await phone.tap(button);
    await tab.seesNo(text, "[data-request]");
  }

  const parent = await Parent.start(host);
  await parent.delegate("say away", { folder: host.folder(), seconds: 0 });
  await answer("say away", "Start the child");
  await parent.endTurn();

  await host.call("budgets.set", { scope: `session:${parent.session}`, limits: { turns: 1 } });
  await parent.talk.send("say more");
  await answer("Budget reached", "Stop here");

  const { agent } = await scripted(planOf("Retry each upload"));
  const session = { cwd: conversation.cwd, agent };
  await host.call("builds.start", { objective: "Mend it", session, checks: ["true"] });
  await answer("1. Retry each upload", "Stop the build");

  const chat = new Telegram();
  await chat.start();
  onTestFinished(() => chat.close());
  const channel = await addChannel(host, await unlock(host), chat);
  await bind(host, channel, chat);
  chat.say("say ahoy");
  await answer("say ahoy", "Dispatch");
  await chat.next(/^Finished/);
  await host.call("channels.remove", { channel: channel.id });
});

test("it approves a vault request with the passphrase, and then unlocks and approves with a passkey", async () => {
  const resource = await addResource(host, await unlock(host), "Registry", {
    token: "made-up-token",
  });
  writeFileSync(join(conversation.cwd, "publish.sh"), "echo ${#TOKEN}");
  const env = { TOKEN: { resource, field: "token" } };
  const run = { program: "/bin/sh", args: ["publish.sh"], purpose: "Publish", env };

  async function approve(prove) {
    const { text } = await conversation.run(`mcp vault_run_with_secrets ${JSON.stringify(run)}`);
    await prove();
    await tab.sees("Run a program with secrets");
    await phone.tap("Approve once");
    const [request] = /vault-\w+/.exec(text);
    const result = await host.call("secrets.status", {
      request,
      session: conversation.session,
      wait: 40,
    });
    expect(result).toMatchObject({ status: "completed", stdout: "13\n" });
  }

  await approve(async () => {
    await phone.tap("Review…");
    await tab.fill("Passphrase", passphrase);
    await phone.tap("Add a passkey for next time", "checkbox");
    expect(await phone.misfits()).toEqual([]);
    await phone.tap("Confirm");
  });

  await host.kill("vault");
  await tab.sees("The vault is locked");
  await phone.tap("Unlock");
  await phone.tap("Use the passkey");
  await tab.seesNo("The vault is locked");

  await tab.page.reload();
  await approve(async () => {
    await phone.tap("Review…");
    await phone.tap("Use the passkey");
  });
});

test("a push becomes a notification that opens its session, where no more come", async () => {
  await subscribe();
  expect(await phone.faults()).toEqual([]);

  await conversation.send("ask");
  await phone.deliver(await pushed(({ event }) => event === "waiting"));
  const shown = await eventually("a notification", async () => (await phone.notifications())[0]);
  expect(shown).toMatchObject({ title: "Needs you", path: `/sessions/${conversation.session}` });
  const looking = tab.page.waitForResponse((reply) => reply.url().endsWith("push.looking"));
  await phone.openNotification();
  await looking;
  await phone.tap("Deny");
  await conversation.result();

  const other = await Conversation.start(host, "say ok");
  await pushed(({ tag }) => tag === other.session);
  const own = mailbox.received.filter(({ message }) => message.tag === conversation.session);
  expect(own.at(-1).message.event).toBe("waiting");
});

test("it reads recent sessions offline, and sends what was written there once the host is back", async () => {
  await keep("Kept for the train");
  await phone.untilInstalled();
  expect((await phone.cached()).filter((path) => !path.startsWith("/assets/")).toSorted()).toEqual([
    "/",
    "/icon.svg",
  ]);
  await host.down("--keep-agents");
  await tab.visit("/");
  await tab.sees("Offline · Showing the copy of");
  await openSession();
  await tab.sees("Kept for the train", "[data-kind=agent]");
  await send("say Written in a tunnel");
  await tab.fill("Prompt", "Half a thought");
  await tab.page.reload();
  expect(await tab.draft()).toBe("Half a thought");

  await host.up();
  await tab.sees("Written in a tunnel", "[data-kind=agent]");
  await tab.seesNo("Offline");
});

test("left open during an upgrade, it moves to the new app and drops the old one's files", async () => {
  await tab.visit("/");
  await openSession();
  await tab.fill("Prompt", "Half a thought");
  await phone.untilInstalled();
  const web = join(copy, "web");
  const [old] = /\/assets\/activity-[\w-]+\.js/.exec(readFileSync(join(web, "index.html"), "utf8"));
  const renamed = "/assets/activity-upgraded.js";
  expect(await phone.cached()).toContain(old);
  renameSync(join(web, old), join(web, renamed));
  for (const file of [join(web, "index.html"), join(web, "worker.js")])
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(old.slice(1), renamed.slice(1)));
  await host.kill("gateway");
  await tab.page.waitForSelector(`script[src="${renamed}"]`);
  expect(await phone.cached()).not.toContain(old);
  expect(await tab.draft()).toBe("Half a thought");
});

test("a desk browser has a worker only while it wants one, and loses no draft by signing in again", async () => {
  const desk = await Tab.open(browser, host);
  onTestFinished(() => desk.page.browserContext().close());
  const hasWorker = () =>
    desk.page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)");
  const toggleCopy = () => desk.press("Keep recent sessions on this device", "checkbox");
  await desk.page.setViewport({ width: 360, height: 720 });
  await desk.signInAt(`/sessions/${conversation.session}`);
  await desk.fill("Prompt", "Half a thought");
  expect(await desk.overflowing()).toEqual([]);
  expect(await hasWorker()).toBe(false);

  await desk.visit("/settings/push");
  await toggleCopy();
  await eventually("the worker", hasWorker);
  await desk.page.waitForFunction(`localStorage["bosun.keptUnder"]`);
  const before = await desk.page.evaluate(`localStorage["bosun.keptUnder"]`);
  await desk.signInAt("/settings/push");
  await desk.page.waitForFunction(
    `(localStorage["bosun.keptUnder"] ?? "${before}") !== "${before}"`,
  );
  await toggleCopy();
  await eventually("its removal", async () => !(await hasWorker()));

  expect(await desk.page.evaluate("JSON.stringify(localStorage)")).toContain("Half a thought");
  expect(desk.problems).toEqual([]);
});

test("revoked while out of reach, it is wiped by the last push, and wholly when it is opened", async () => {
  await keep("Lost with the phone");
  await openSession();
  await tab.fill("Prompt", "Half a thought");
  await phone.tap("Back");
  await subscribe();
  // A file of the app's origin, from which its storage can be read with no script running.
  await tab.visit("/manifest.webmanifest");
  await host.call("devices.revoke", { device });
  const last = await pushed(({ event }) => event === "signedOut");
  expect(await phone.stored()).toContain("Lost with the phone");
  await phone.deliver(last);
  await eventually("the wipe", async () => !(await phone.stored()).includes("Lost with the phone"));
  expect(await phone.stored()).toContain("Half a thought");

  await tab.visit("/");
  await tab.sees("Pair with Bosun");
  await eventually("the rest", async () => (await phone.cached()).length === 0);
  expect(await phone.stored()).not.toMatch(/Half a thought|bsn_|Fix uploads/);
});

test("revoked while open, it is cut off and wiped at once", async () => {
  await keep("On show");
  await host.call("devices.revoke", { device });
  await tab.sees("Pair with Bosun");
  await eventually("the wipe", async () => !/On show|Fix uploads/.test(await phone.stored()));
  expect(await phone.stored()).not.toContain("bsn_");
});
