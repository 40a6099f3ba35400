import { Duplex, PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Channels } from "./channels.ts";

/** The host's end of a link to an outpost that echoes, with its bytes cut into pieces on the way. */
function echoing(piece) {
  const end = (peer) => {
    const write = (bytes, _encoding, done) => {
      for (let at = 0; at < bytes.length; at += piece) peer().push(bytes.subarray(at, at + piece));
      setImmediate(done);
    };
    return new Duplex({ read() {}, write });
  };
  const [near, far] = [end(() => far), end(() => near)];
  const onChannel = (_purpose, channel) => channel.pipe(channel);
  const outpost = new Channels(far, { side: "outpost", patience: 60, onChannel });
  onTestFinished(() => outpost.close());
  return hostEnd(near);
}

function hostEnd(stream) {
  const host = new Channels(stream, { side: "host", patience: 15, onChannel() {} });
  onTestFinished(() => host.close());
  return host;
}

const toNowhere = (readable) => Duplex.from({ readable, writable: new PassThrough().resume() });

test("each channel's bytes arrive whole, however the link cuts them up", async () => {
  const messages = fc.array(fc.uint8Array({ maxLength: 500 }), { maxLength: 5 });
  const property = fc.asyncProperty(
    messages,
    fc.integer({ min: 1, max: 50 }),
    async (all, piece) => {
      const host = echoing(piece);
      const echoes = await Promise.all(all.map((bytes) => buffer(host.open("echo").end(bytes))));
      expect(echoes).toEqual(all.map((bytes) => Buffer.from(bytes)));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a channel that nobody reads holds up no other", async () => {
  const host = echoing(65_536);
  host.open("echo").write(Buffer.alloc(8 * 2 ** 20));
  expect(String(await buffer(host.open("echo").end("quick")))).toBe("quick");
});

test("nonsense from a machine ends its link, and throws nowhere", async () => {
  const property = fc.asyncProperty(fc.uint8Array({ maxLength: 20 }), async (bytes) => {
    const readable = new PassThrough();
    const host = hostEnd(toNowhere(readable));
    const channel = host.open("any");
    readable.end(Buffer.concat([Buffer.from([0, 0, 0, bytes.length]), bytes]));
    await host.closed;
    expect(channel.destroyed).toBe(true);
  });
  await fc.assert(property, { seed: 1 });
});

test("silence ends a link", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const host = hostEnd(toNowhere(new PassThrough()));
  vi.advanceTimersByTime(20_000);
  expect(await host.closed).toBe("Nothing has come from there for 15 seconds.");
});
