import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Conversation, counted } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { readProc } from "../harness/processes.ts";
import { eventually } from "../harness/waiting.ts";

const host = sharedHost();
const MiB = 2 ** 20;

function bytesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0)
    .reduce((total, size) => total + size);
}

async function toolOf(chat) {
  const items = await chat.synced();
  const tools = items.filter(({ kind }) => kind === "tool");
  expect(tools).toHaveLength(1);
  expect(JSON.stringify(items).length).toBeLessThan(MiB);
  const read = (part) =>
    host.read("sessions.content", { session: chat.session, position: tools[0].position, part });
  return { ...tools[0], read };
}

// First, while the data folder is all but empty.
test("output that repeats itself in every update is stored once", async () => {
  const chat = await Conversation.start(host, "cumulative 2000");
  expect((await chat.result()).status).toBe("completed");
  const tool = await toolOf(chat);
  const lines = Array.from({ length: 2000 }, (_, line) => `ok ${line} - a line of test output\n`);
  expect(tool).toMatchObject({ status: "completed", lines: 2000 });
  expect(await tool.read("output")).toBe(lines.join(""));
  // The agent sent 60 MB in all.
  await eventually("the spool to be trimmed", () => bytesIn(host.scratch.data) < 30 * MiB);
});

test("a line with no end fails at the stated limit, in bounded memory", async () => {
  const chat = await Conversation.start(host, "endless");
  expect(await chat.result()).toMatchObject({
    status: "failed",
    error: expect.stringContaining("64 MiB"),
  });
  expect((await chat.run("say again")).text).toBe("again");
  // The agent writes 256 MiB, so a process that held it all would be past this.
  for (const pid of await host.pids("keeper", "sessions")) {
    const peak = /VmHWM:\s+(\d+) kB/.exec(readProc(pid, "status"))?.[1] ?? 0;
    expect(peak * 1024).toBeLessThan(256 * MiB);
  }
});

test("20 MiB of output is stored whole and previewed, while another session streams", async () => {
  const other = await Conversation.start(host, "count 500 2");
  await other.heard("w0 ");
  const chat = await Conversation.start(host, "huge 20");
  expect(await chat.result()).toMatchObject({ status: "completed", text: "end" });
  const tool = await toolOf(chat);
  expect(tool.cut).toEqual(["output"]);
  expect(tool.output).toContain("xxxx");
  const whole = await tool.read("output");
  expect([whole.length, /^x*$/.test(whole)]).toEqual([20 * MiB, true]);
  expect((await other.result()).text).toBe(counted(500));
});

test("a large input and diff are read whole on request", async () => {
  const newText = "é🚢\n".repeat(200_000);
  const diff = { path: "/big.txt", oldText: null, newText };
  const update = {
    sessionUpdate: "tool_call",
    toolCallId: "big",
    title: "Write",
    status: "completed",
    rawInput: { newText },
    content: [{ type: "diff", ...diff }],
  };
  const chat = await Conversation.start(host, `update ${JSON.stringify(update)}`);
  await chat.result();
  const tool = (await chat.items()).find(({ kind }) => kind === "tool");
  const read = async (part) =>
    JSON.parse(
      await host.read("sessions.content", { session: chat.session, position: tool.position, part }),
    );
  expect(tool.cut.toSorted()).toEqual(["diffs", "input"]);
  expect(await read("input")).toEqual({ newText });
  expect(await read("diffs")).toEqual([diff]);
});

test("small output can be read the same way, and only from a tool call", async () => {
  const chat = await Conversation.start(host, "tool");
  await chat.result();
  const tool = await toolOf(chat);
  expect(tool.cut).toBeUndefined();
  expect(await tool.read("output")).toBe("started\nfinished\n");
  for (const position of [1, 99]) {
    const input = { session: chat.session, position, part: "output" };
    await expect(host.read("sessions.content", input)).rejects.toMatchObject({ code: "not_found" });
  }
});
