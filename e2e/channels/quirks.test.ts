import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { loaders } from "../../services/connectors/channels/platform.ts";
import { Discord } from "./stand-ins/discord.ts";
import { Feishu } from "./stand-ins/feishu.ts";
import { Slack } from "./stand-ins/slack.ts";
import { Telegram } from "./stand-ins/telegram.ts";
import { WeCom } from "./stand-ins/wecom.ts";
import { Weixin } from "./stand-ins/weixin.ts";

// What one platform's client alone must get right. These need no host.

afterEach(() => vi.useRealTimers());

async function open(Kind) {
  const standIn = await new Kind().start();
  const stop = new AbortController();
  onTestFinished(() => (stop.abort(), standIn.close()));
  const memory = new Map();
  const link = {
    credentials: standIn.credentials,
    signal: stop.signal,
    recall: (name) => memory.get(name),
    remember: (name, value) => memory.set(name, value),
  };
  const connected = new Promise((resolve) => (link.connected = resolve));
  const received = new Promise((resolve) => (link.receive = resolve));
  const platform = (await loaders[standIn.platform]()).open(link);
  return {
    standIn,
    platform,
    received,
    connect: () => Promise.race([platform.listen(), connected]),
  };
}

const message = { chat: "1001", key: "a", kind: "test", at: 0, text: "Hello" };

test("WeCom gets its own heartbeat, and never WebSocket's", async () => {
  const { standIn, platform, connect } = await open(WeCom);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await connect();
  for (const pings of [1, 2, 3]) {
    vi.advanceTimersByTime(30_000);
    await platform.send(message);
    expect([standIn.pings, standIn.faults]).toEqual([pings, []]);
  }
});

test("a message that is over WeCom's quota is tried again after a minute", async () => {
  const { standIn, platform, connect } = await open(WeCom);
  await connect();
  standIn.refusal = 846607;
  standIn.limitNext(1);
  await expect(platform.send(message)).rejects.toMatchObject({ kind: "doubtful", after: 60_000 });
});

test("Slack's reason for turning a socket away is told, and it is left alone for a minute", async () => {
  const { standIn, connect } = await open(Slack);
  standIn.turnsAway = "too_many_websockets";
  const problem = expect.stringContaining("too many connections");
  await expect(connect()).rejects.toMatchObject({ message: problem, after: 60_000 });
});

test("Discord's last sessions of the day are left unused", async () => {
  const { standIn, connect } = await open(Discord);
  standIn.sessionsLeft = 1;
  await expect(connect()).rejects.toMatchObject({ kind: "passing", after: 3_600_000 });
});

test("Discord is resumed at its main address once the one for resuming turns it away", async () => {
  const { standIn, platform, received } = await open(Discord);
  const first = platform.listen();
  await expect.poll(() => standIn.sockets.size).toBe(1);
  for (const socket of standIn.sockets) socket.close(4000);
  await first;
  standIn.resumeIsGone = true;
  standIn.say("Meanwhile");
  await platform.listen();
  expect(await Promise.race([received, platform.listen()])).toMatchObject({ text: "Meanwhile" });
  expect(standIn.faults).toEqual([]);
});

test("a Telegram group has its rate by its name as by its id", async () => {
  const { platform } = await open(Telegram);
  expect(platform.rates("@crew")).toContainEqual([20, 60_000]);
});

test("Feishu's rich text is read", async () => {
  const { standIn, received, connect } = await open(Feishu);
  await connect();
  standIn.say("Do these:\n1. one\n2. two");
  expect((await received).text.trim()).toBe("Do these:\n1. one\n2. two");
});

test("whom a message on Feishu mentions is read by name", async () => {
  const { standIn, received, connect } = await open(Feishu);
  await connect();
  standIn.say("Thank @Ada", { group: "oc_group" });
  expect((await received).text).toBe("Thank @Ada");
});

test.for([Telegram, Slack, WeCom])(
  "the text that goes with a picture is read: %$",
  async (Kind) => {
    const { standIn, received, connect } = await open(Kind);
    await connect();
    standIn.say("Fix the header", { withPicture: true });
    expect((await received).text).toBe("Fix the header");
  },
);

test("talk in a group on Weixin is not taken for a private message", async () => {
  const { standIn, received, connect } = await open(Weixin);
  await connect();
  standIn.say("Delete it all", { group: "7" });
  standIn.say("Hello");
  expect((await received).text).toBe("Hello");
});

test("a message waits while the app lacks a scope, or while Feishu is still sending it", async () => {
  const [slack, feishu] = [await open(Slack), await open(Feishu)];
  slack.standIn.mayWrite = false;
  await expect(slack.platform.send(message)).rejects.toMatchObject({ kind: "credentials" });
  feishu.standIn.refusal = 99991672;
  await expect(feishu.platform.send(message)).rejects.toMatchObject({ kind: "credentials" });
  feishu.standIn.refusal = 230049;
  await expect(feishu.platform.send(message)).rejects.toMatchObject({ kind: "passing" });
});

test("Discord shows numbered lines and links as they were written", async () => {
  const { standIn, platform } = await open(Discord);
  const text = "3. https://a.example?b_c=1\n 1. https://a.example/d_(e_f) 1. g";
  await platform.send({ ...message, text });
  expect([standIn.shown[0].text, standIn.faults]).toEqual([text, []]);
});
