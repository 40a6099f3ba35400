import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ownCertificate } from "../../services/gateway/remote/certificates.ts";
import { sharedHost } from "../harness/fixtures.ts";
import {
  addResource,
  createVault,
  findLeaks,
  passphrase,
  passphraseFile,
  unlock,
} from "../vault/vault.ts";

// Two hosts and the server, as users run them, in order.

const laptop = sharedHost();
const desktop = sharedHost();
const secrets = [
  "Made-up registry",
  "made-up-first-value",
  "made-up-from-laptop",
  "made-up-from-desktop",
];
const safeFile = "made-up safe file.txt";
let data, pem, server, address, pin, keyFile, proof, desktops, resource;
const tokens = {};

const onServer = (...args) => laptop.json(["sync-server", ...args, "--data", data]);
const owner = (host) => ["--passphrase-file", passphraseFile(host)];
const sync = (host, ...args) => host.json(["vault", "sync", ...args, ...owner(host)]);
const until = (host, holds) =>
  host.follow("vaultSync.status").until(([status]) => status && holds(status));
const labelsOnDesktop = async () =>
  (await desktop.call("vault.list", { proof: desktops })).resources.map(({ label }) => label);

async function connectionOf(device) {
  tokens[device] = (await onServer("token", device)).token;
  return ["--token-file", passphraseFile(laptop, `\ufeff${tokens[device]}\r`), "--pin", pin];
}

async function startServer(port) {
  const flags = ["--data", data, "--port", port, "--cert", pem, "--key", pem];
  server = laptop.spawn(["--json", "sync-server", ...flags]);
  ({ url: address, fingerprint: pin } = JSON.parse((await server.printed(/\{.*\}/))[0]));
}

async function refusal(host, args) {
  const { status, stderr } = await host.cli(args);
  expect(status).toBe(1);
  return stderr;
}

test("plain HTTP is refused off loopback, and a certificate must be trusted or pinned", async () => {
  data = join(laptop.folder(), "the server's $data");
  pem = join(laptop.folder(), "server.pem");
  await ownCertificate(pem, ["localhost"]);
  const open = ["sync-server", "--data", data, "--listen", "0.0.0.0"];
  expect(await refusal(laptop, open)).toContain("Plain HTTP is refused");
  await startServer("0");

  proof = await createVault(laptop);
  const { token } = await onServer("token", "unused");
  const start = (more) => laptop.call("vaultSync.start", { proof, address, token, ...more });
  await expect(start({ address: "http://sync.example" })).rejects.toThrow("Plain HTTP is refused");
  await expect(start({})).rejects.toThrow("certificate is not trusted");
  await expect(start({ pin: "0".repeat(64) })).rejects.toThrow("another fingerprint");
  expect(await onServer("tokens")).toMatchObject([{ device: "unused", seenAt: null }]);
  await expect(start({ pin, proof: "none" })).rejects.toThrow("owner");
});

test("a second device joins with address, token, key file and passphrase", async () => {
  resource = await addResource(laptop, proof, secrets[0], { token: secrets[1] });
  const ticket = await laptop.call("vault.prepareFile", { proof, name: safeFile, size: 4 });
  await laptop.upload("vault.writeFile", ticket, new Blob(["text"]));
  const started = await sync(laptop, "start", address, ...(await connectionOf("laptop")));
  expect(started).toMatchObject({ state: "synced", device: "laptop", unsent: 0 });

  keyFile = join(laptop.folder(), "key file.txt");
  await sync(laptop, "key-file", keyFile);
  // As Windows would save it.
  writeFileSync(
    keyFile,
    `\ufeff${readFileSync(keyFile, "utf8").replaceAll("\n", "\r\n")}`,
    "utf16le",
  );

  const joining = ["join", address, keyFile, ...(await connectionOf("desktop"))];
  const wrong = ["--passphrase-file", passphraseFile(desktop, "another passphrase")];
  expect(await refusal(desktop, ["vault", "sync", ...joining, ...wrong])).toContain(
    "does not open",
  );
  expect((await desktop.call("vault.status", {})).state).toBe("missing");
  expect(await sync(desktop, ...joining)).toMatchObject({ state: "synced", there: 1, offers: 1 });

  expect((await desktop.call("vault.list", {})).total).toBe(0);
  expect(await sync(desktop, "allow", secrets[0])).toEqual({ allowed: 1 });
  expect((await desktop.call("vault.list", {})).resources).toMatchObject([{ id: resource }]);
});

test("changes arrive unasked, and wait while the vault is locked", async () => {
  const added = await addResource(laptop, proof, "Passing", { token: "made-up" });
  await until(desktop, ({ offers }) => offers === 1);

  await desktop.call("vault.lock", {});
  await laptop.call("vault.delete", { proof, resource: added });
  await laptop.call("vaultSync.now", {});
  expect(await desktop.json(["vault", "sync"])).toMatchObject({ state: "locked" });
  desktops = await unlock(desktop);
  await until(desktop, ({ state, offers }) => state === "synced" && offers === 0);
  expect(await labelsOnDesktop()).toEqual([secrets[0]]);
  // The laptop's Safe File stayed there.
  expect(await desktop.call("vault.files", { proof: desktops })).toEqual([]);
});

test("edits made while the server is down both survive, through a crash and a new passphrase", async () => {
  server.child.kill("SIGKILL");
  await server.finished;
  const edit = (host, given, value) =>
    host.call("vault.save", { proof: given, resource, fields: [{ name: "token", value }] });
  await edit(laptop, proof, secrets[2]);
  await edit(desktop, desktops, secrets[3]);
  await until(laptop, ({ state, unsent }) => state === "failing" && unsent === 1);
  await desktop.kill("vault");
  const newPassphrase = "a new made-up passphrase";
  ({ proof } = await laptop.call("vault.changePassphrase", { passphrase, newPassphrase }));

  await startServer(new URL(address).port);
  await until(laptop, ({ state }) => state === "synced");
  expect(await sync(desktop, "now")).toMatchObject({ conflicts: 1 });
  await until(laptop, ({ conflicts }) => conflicts === 1);

  const [{ versions }] = await sync(desktop, "conflicts");
  expect(JSON.stringify(versions)).not.toContain("made-up-from");
  const { id } = versions.find(({ by }) => by === "laptop");
  expect(await sync(desktop, "reveal", id, "token")).toEqual({ value: secrets[2] });
  desktops = await unlock(desktop);
  await sync(desktop, "keep", id);
  await until(laptop, ({ conflicts }) => conflicts === 0);
  for (const [host, given] of [
    [laptop, proof],
    [desktop, desktops],
  ]) {
    const { value } = await host.call("vault.reveal", { proof: given, resource, field: "token" });
    expect(value).toBe(secrets[2]);
  }
});

test("a revoked token stops at once, a new one carries on, and leaving keeps everything", async () => {
  await onServer("revoke", "desktop");
  expect(await refusal(desktop, ["vault", "sync", "now"])).toContain("does not accept this token");
  expect(await desktop.json(["vault", "sync", "status"])).toMatchObject({ state: "refused" });
  const renewed = await sync(desktop, "configure", ...(await connectionOf("desktop 2")));
  expect(renewed).toMatchObject({ state: "synced", device: "desktop 2", pin });
  const unpinning = ["vault", "sync", "configure", "--pin", "", ...owner(desktop)];
  expect(await refusal(desktop, unpinning)).toContain("certificate is not trusted");
  expect(await sync(desktop, "leave")).toMatchObject({ state: "off" });
  expect(await labelsOnDesktop()).toEqual([secrets[0]]);
});

test("no disk holds a label, value, file name, passphrase or token in the clear", async () => {
  server.child.kill("SIGTERM");
  expect((await server.finished).status).toBe(0);
  const hidden = [...secrets, safeFile, passphrase, ...Object.values(tokens)];
  for (const folder of [data, laptop.scratch.data, desktop.scratch.data])
    expect(findLeaks(folder, hidden)).toEqual([]);
  // The search does see into the server's database.
  expect(findLeaks(data, ["CREATE TABLE items"])).toHaveLength(1);
});
