import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BosunError } from "#contracts/errors.ts";
import { Link } from "./link.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A link whose every attempt fails, and the times of those attempts. */
function failing(code) {
  const attempts = [];
  const reach = async () => {
    attempts.push(Date.now());
    throw new BosunError(code, "No way in.");
  };
  return { attempts, link: new Link("box", { reach }) };
}

test("a machine that is away is tried at growing pauses, until nothing has wanted it for long", async () => {
  const { attempts, link } = failing("unavailable");
  const error = { code: "link_down", message: "Link down to box. No way in." };
  await expect(link.connect()).rejects.toMatchObject(error);
  await vi.advanceTimersByTimeAsync(3_600_000);
  const pauses = attempts.slice(1).map((at, index) => at - attempts[index]);
  expect(pauses.slice(0, 3)).toEqual([100, 200, 400]);
  expect(Math.max(...pauses)).toBe(30_000);
  expect(attempts.at(-1) - attempts[0]).toBeLessThan(11 * 60_000);
  expect(link.row).toMatchObject({ state: "down", retryAt: undefined });
});

test("a refusal is tried again only when a person insists", async () => {
  const { attempts, link } = failing("failed");
  await expect(link.connect()).rejects.toThrow("No way in.");
  await expect(link.connect()).rejects.toThrow("No way in.");
  expect(await link.wait(AbortSignal.abort())).toBe(false);
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(attempts).toHaveLength(1);
  await expect(link.connect(true)).rejects.toThrow("No way in.");
  expect(attempts).toHaveLength(2);
});
