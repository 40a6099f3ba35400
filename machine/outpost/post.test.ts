import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { callPost, takePost, watchPost } from "./post.ts";

test("of many that start at once, exactly one takes the post, also after its holder has died", async () => {
  const folder = mkdtempSync(join(tmpdir(), "post-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (let round = 0; round < 3; round++) {
    expect(await callPost(folder)).toBeUndefined();
    const servers = Array.from({ length: 8 }, (_, index) =>
      createServer((socket) => socket.on("error", () => {}).end(String(index))),
    );
    const taken = await Promise.all(servers.map((server) => takePost(folder, server)));
    expect(taken.filter(Boolean)).toHaveLength(1);
    const [answer] = await once(await callPost(folder), "data");
    expect(taken[Number(answer)]).toBe(true);
    for (const server of servers) server.close();
  }
});

test("one whose socket was cleared away hears that another has the post", async () => {
  const folder = mkdtempSync(join(tmpdir(), "post-"));
  const [first, second] = [createServer(), createServer()];
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(await takePost(folder, first)).toBe(true);
  const lost = new Promise((resolve) => onTestFinished(watchPost(folder, first, resolve)));
  rmSync(first.address());
  expect(await takePost(folder, second)).toBe(true);
  await lost;
  for (const server of [first, second]) server.close();
});
