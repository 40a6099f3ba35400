import { BosunError } from "#contracts/errors.ts";
import type { Parts } from "../parts.ts";

export function serveLock({ service, lock }: Parts, eraseAll: () => Promise<void>): void {
  service.handle("browsing.setPin", async ({ pin }) => {
    lock.pass();
    if (pin === undefined) lock.remove();
    else await lock.setPin(pin);
    return {};
  });

  service.handle("browsing.setPasskey", ({ passkey }) => {
    lock.pass();
    lock.setPasskey(passkey);
    return {};
  });

  service.handle("browsing.challenge", () => lock.challenge());

  service.handle("browsing.lock", () => {
    if (lock.state === "none")
      throw new BosunError("conflict", "There is no lock.", "Set a PIN with `bosun browsing pin`.");
    lock.lock();
    return {};
  });

  service.handle("browsing.unlock", async (proof) => {
    await lock.unlock(proof);
    return {};
  });

  service.handle("browsing.reset", async () => {
    await eraseAll();
    lock.remove();
    return {};
  });
}
