import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Lock } from "./lock.ts";

const sha256 = (data) => createHash("sha256").update(data).digest();
const store = { sql: () => ({ all: () => [], run() {} }), commit: (work) => work() };
let lock;

beforeEach(async () => {
  vi.useFakeTimers();
  lock = new Lock(store, () => ({ lockMinutes: 15, lockOnSleep: true }));
  await lock.setPin("2468");
});
afterEach(() => vi.useRealTimers());

test("it locks after idleness, which use puts off", () => {
  vi.advanceTimersByTime(14 * 60_000);
  lock.pass();
  vi.advanceTimersByTime(14 * 60_000);
  expect(lock.state).toBe("unlocked");
  vi.advanceTimersByTime(65_000);
  expect(lock.state).toBe("locked");
});

test("the first call after a sleep is refused, before any timer has fired", () => {
  vi.setSystemTime(Date.now() + 60_000);
  expect(() => lock.pass()).toThrow("locked");
});

test("five wrong PINs, even at once, make the right one wait", async () => {
  lock.lock();
  await Promise.allSettled(["1", "2", "3", "4", "5"].map((pin) => lock.unlock({ pin })));
  await expect(lock.unlock({ pin: "2468" })).rejects.toThrow("Too many");
  vi.advanceTimersByTime(30_000);
  await lock.unlock({ pin: "2468" });
  expect(lock.state).toBe("unlocked");
});

test("a passkey must sign the latest challenge, for its host, with its user verified", async () => {
  const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });
  const keys = newKeys();
  const publicKey = keys.publicKey.export({ format: "der", type: "spki" }).toString("base64");
  lock.setPasskey({ id: "AA==", publicKey, host: "localhost" });
  lock.lock();
  const assertion = ({ host = "localhost", flags = 5, key = keys.privateKey } = {}) => {
    const challenge = Buffer.from(lock.challenge().challenge, "base64").toString("base64url");
    const client = JSON.stringify({ type: "webauthn.get", challenge, origin: `http://${host}:1` });
    const facts = Buffer.concat([sha256(host), Buffer.from([flags, 0, 0, 0, 0])]);
    return {
      clientData: btoa(client),
      authenticatorData: facts.toString("base64"),
      signature: sign("sha256", Buffer.concat([facts, sha256(client)]), key).toString("base64"),
    };
  };
  for (const fault of [{ host: "other.test" }, { flags: 1 }, { key: newKeys().privateKey }])
    await expect(lock.unlock(assertion(fault))).rejects.toThrow("not accepted");
  const good = assertion();
  await lock.unlock(good);
  lock.lock();
  await expect(lock.unlock(good)).rejects.toThrow("not accepted");
});
