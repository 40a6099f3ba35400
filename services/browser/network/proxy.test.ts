import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { GuardProxy } from "./proxy.ts";

async function listening() {
  const server = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server.address().port;
}

/** The status of the proxy's answer. */
async function ask(proxy, host, port) {
  const socket = connect(proxy.port, "127.0.0.1");
  socket.write(Buffer.from([5, 1, 0]));
  await once(socket, "data");
  socket.write(Buffer.from([5, 1, 0, 3, host.length, ...Buffer.from(host), port >> 8, port & 255]));
  const [reply] = await once(socket, "data");
  socket.destroy();
  return reply[1];
}

test("a name is judged by what it resolves to", async () => {
  const [own, other] = [await listening(), await listening()];
  const proxy = new GuardProxy({ ownPorts: async () => [own], resolve: async () => ["127.0.0.1"] });
  await proxy.listen();
  onTestFinished(() => proxy.close());
  expect(await ask(proxy, "innocent.test", other)).toBe(0);
  expect(await ask(proxy, "innocent.test", own)).toBe(2);
  expect(await ask(proxy, "innocent.test", proxy.port)).toBe(2);
  expect(proxy.failureOf(`http://innocent.test:${own}/`)).toMatchObject({ refused: true });
});
