import { expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { addMachine } from "../harness/machine.ts";

const host = sharedHost();

test("a prefix passes", async () => {
  await addMachine(host);
  const check = await host.call("machines.test", { machine: "box" });
  expect(check.status).toBe("passed");
});
