import { afterAll, vi } from "vitest";

// Vitest undoes stubs only before a test, so the next file's imports and `beforeAll` would see them.
afterAll(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});
