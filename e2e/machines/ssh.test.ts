import { beforeAll, expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { startSshd } from "../harness/sshd.ts";

const host = sharedHost();
let sshd;
beforeAll(async () => { sshd = await startSshd(host); });

test("add", async () => {
  const done = await host.cli(["machines", "add", "box", sshd.url, "--identity", sshd.identity.file, "--host-key", sshd.hostKeys.ecdsa.fingerprint]);
  expect(done.status).toBe(0);
});
