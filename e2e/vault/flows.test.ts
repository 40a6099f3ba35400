import { createHmac } from "node:crypto";
import { appendFileSync, readFileSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { beforeAll, expect, test } from "vitest";
import { vaultLimits, vaultRefusals } from "#contracts/vault-kinds.ts";
import { bearer, post } from "../access/requests.ts";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { tools } from "../harness/paths.ts";
import { eventually } from "../harness/waiting.ts";
import {
  addResource,
  createVault,
  findLeaks,
  passphrase,
  passphraseFile,
  unlock,
} from "./vault.ts";

const host = sharedHost({ env: { BOSUN_LOG: "debug" } });
let proof, owner;
/** Every value, label and name in these tests has it. The last test looks for it. */
const mark = "zq-made-up-7f3k9";

beforeAll(async () => {
  proof = await createVault(host);
  owner = ["--passphrase-file", passphraseFile(host)];
});

const reveal = async (resource, field) =>
  (await host.call("vault.reveal", { proof, resource, field })).value;
const summaries = async (input) =>
  (await host.call("vault.receipts", { proof, ...input })).receipts.map(({ summary }) => summary);
const readFile = (file) => host.read("vault.readFile", { proof, file, purpose: "export" });

async function writeFile(name, text, replaces) {
  const bytes = new Blob([text]);
  const earlier = replaces && { file: replaces.file, updatedAt: replaces.updatedAt };
  const ticket = await host.call("vault.prepareFile", {
    proof,
    name,
    size: bytes.size,
    replaces: earlier,
  });
  return host.upload("vault.writeFile", ticket, bytes);
}

test("the CLI adds from stdin, lists without values, edits and deletes", async () => {
  const label = `-Café "$HOME" ${mark}`;
  const add = [
    "vault",
    "add",
    "--field",
    "token",
    "--access",
    "policy",
    "--origin",
    "API.example.com",
    ...owner,
    "--",
    label,
  ];
  const { resource } = await host.json(add, { input: ` ${mark} \n` });
  expect(await reveal(resource, "token")).toBe(` ${mark} `);
  expect(await host.json(["vault", "list", "cafe"])).toMatchObject([
    { resource, label, fields: ["token"], access: "policy", origins: ["https://api.example.com"] },
  ]);

  const key = `${mark}\nsecond line\n`;
  await host.json(["vault", "edit", resource, "--field", "key", "--no-origin", ...owner], {
    input: key,
  });
  expect(await reveal(resource, "key")).toBe(key);
  expect(await host.call("vault.get", { resource })).toMatchObject({
    fields: ["token", "key"],
    origins: [],
  });

  expect((await host.cli(["vault", "delete", resource, ...owner])).status).toBe(2);
  const database = join(host.scratch.data, "private", "vault.db");
  const reader = new Sqlite(database);
  const record = reader.prepare("SELECT data FROM sealed WHERE id = ?").pluck().get(resource);
  reader.close();
  await host.json(["vault", "delete", resource, "--yes", ...owner]);
  for (const file of [database, `${database}-wal`])
    expect(readFileSync(file).includes(record)).toBe(false);
  expect(await summaries({ resource })).toEqual([
    `Deleted ${label}`,
    `Revealed key of ${label}`,
    `Changed ${label}: key, origins to none`,
    `Revealed token of ${label}`,
    `Added ${label} (access: policy)`,
  ]);
});

test("without the proof of this very device, nothing gives a value or loosens access", async () => {
  const resource = await addResource(
    host,
    proof,
    `Shared ${mark}`,
    { username: `ada-${mark}`, password: mark },
    { kind: "login" },
  );
  const hidden = await addResource(
    host,
    proof,
    `Private ${mark}`,
    { token: mark },
    { access: "user-only" },
  );
  expect(await host.call("vault.get", { resource })).toMatchObject({ values: [] });
  await expect(host.call("vault.get", { resource: hidden })).rejects.toThrow("no such resource");
  for (const query of ["private", "ada-"]) {
    expect((await host.call("vault.list", { query })).total).toBe(0);
    expect((await host.call("vault.list", { query, proof })).total).toBe(1);
  }

  const link = new URL((await host.call("gateway.signInLink", {})).url);
  const { key } = await host.call("gateway.signIn", { code: link.hash.replace("#code=", "") });
  const agentKey = { agent: "fault", variable: "A" };
  const attempts = {
    "vault.reveal": { resource, field: "password" },
    "vault.get": { resource },
    "vault.save": { resource, access: "policy" },
    "vault.delete": { resource },
    "vault.configure": { autoLockMinutes: 0 },
    "vault.receipts": {},
    "vault.discardDamaged": {},
    "vault.export": { passphrase },
    "vault.prepareRestore": { passphrase },
    "vault.prepareImport": { size: 1 },
    "vault.files": {},
    "vault.prepareFile": { name: "a", size: 1 },
    "vault.readFile": { file: "a", purpose: "view" },
    "vault.deleteFile": { file: "a" },
    "vault.allowAgentKey": { ...agentKey, resource, field: "password", launch: "a" },
    "vault.revokeAgentKey": agentKey,
  };
  for (const [name, input] of Object.entries(attempts)) {
    await expect(host.call(name, { ...input, proof: host.token }), name).rejects.toThrow(
      vaultRefusals.unproven,
    );
    expect(
      (await post(host, name, bearer(key), JSON.stringify({ ...input, proof }))).status,
      name,
    ).toBe(403);
  }
});

test("a save is made once, refuses a stale or bad edit, and gives one-time codes", async () => {
  const input = {
    proof,
    label: `TOTP ${mark}`,
    fields: [{ name: "totp", value: "gezd gnbv gy3t qojq gezd gnbv gy3t qojq" }],
  };
  const { resource } = await host.call("vault.save", input, { id: "same" });
  expect(await host.call("vault.save", input, { id: "same" })).toEqual({ resource });
  await expect(host.call("vault.save", { proof, resource, updatedAt: 1 })).rejects.toThrow(
    "changed elsewhere",
  );
  await expect(addResource(host, proof, "a", { totp: mark })).rejects.toThrow("not a TOTP secret");
  await expect(addResource(host, proof, "a", { budget: mark }, { kind: "wallet" })).rejects.toThrow(
    "not an amount",
  );

  const first = Math.floor(Date.now() / 30_000);
  const { value } = await host.call("vault.reveal", { proof, resource, field: "totp", code: true });
  const codes = [first, Math.floor(Date.now() / 30_000)].map((step) => {
    const counter = Buffer.from(step.toString(16).padStart(16, "0"), "hex");
    const mac = createHmac("sha1", "12345678901234567890").update(counter).digest();
    return String((mac.readUInt32BE(mac[19] % 16) % 2 ** 31) % 1e6).padStart(6, "0");
  });
  expect(codes).toContain(value);
});

test("an import previews, adds once, and refuses what it cannot read", async () => {
  const file = join(host.folder(), "my .env");
  writeFileSync(file, `FIRST_${mark}=${mark}\r\nSECOND=${mark}\r\n${mark}\r\n`);
  const run = (...flags) => host.json(["vault", "import", file, ...flags, ...owner]);
  const preview = await run("--preview");
  expect(preview).toMatchObject({ imported: 2, skipped: 1 });
  expect(await run()).toEqual(preview);
  expect(await run()).toMatchObject({ imported: 0, skipped: 3 });

  const broken = new Blob([`{"items": ${mark}`]);
  const ticket = await host.call("vault.prepareImport", { proof, size: broken.size });
  await expect(host.upload("vault.import", ticket, broken)).rejects.toThrow("damaged");
});

test("Safe Files are streamed, and nothing that others can see changes with them", async () => {
  const seenByOthers = async () => [
    await host.call("vault.status", {}),
    await host.call("vault.list", { proof }),
    await summaries({}),
  ];
  const before = await seenByOthers();
  const large = `${mark}\n`.repeat(200_000);
  const first = await writeFile(`contract ${mark}.md`, large);
  expect((await readFile(first.file)) === large).toBe(true);
  const second = await writeFile(first.name, "", first);
  await expect(writeFile(first.name, "stale", first)).rejects.toThrow("changed elsewhere");
  expect(await host.call("vault.files", { proof })).toEqual([second]);

  const prepare = (size) => host.call("vault.prepareFile", { proof, name: "a", size });
  await expect(prepare(vaultLimits.file + 1)).rejects.toThrow("256 MiB");
  await expect(
    host.upload("vault.writeFile", await prepare(5), new Blob(["1234"])),
  ).rejects.toThrow("5 bytes");
  await host.call("vault.deleteFile", { proof, file: first.file });
  await eventually(
    "the contents to go",
    () => readdirSync(join(host.scratch.data, "private", "vault-contents")).length === 0,
  );
  expect(await seenByOthers()).toEqual(before);
  expect(await summaries({ files: true, query: "contract" })).toHaveLength(4);
});

test("locking breaks off a download, and a damaged file is named", async () => {
  const file = await writeFile(`large ${mark}`, Buffer.alloc(40 * 2 ** 20));
  const body = JSON.stringify({ proof, file: file.file, purpose: "export" });
  const reply = await fetch(`${host.url}/api/vault.readFile`, {
    method: "POST",
    body,
    headers: host.bearer,
  });
  await host.call("vault.lock", {});
  await expect(reply.arrayBuffer()).rejects.toThrow("terminated");

  proof = await unlock(host);
  const folder = join(host.scratch.data, "private", "vault-contents");
  truncateSync(join(folder, readdirSync(folder)[0]), 100_000);
  await expect(readFile(file.file)).rejects.toMatchObject({
    hint: expect.stringContaining(file.name),
  });
  await host.call("vault.deleteFile", { proof, file: file.file });
});

test("a restore previews, adds what is missing and never replaces what is newer", async () => {
  const [gone, changed] = [
    await addResource(host, proof, `Gone ${mark}`, { token: mark }),
    await addResource(host, proof, `Changed ${mark}`, { token: "old" }),
  ];
  const file = await writeFile(`will ${mark}.txt`, mark);
  const path = join(host.folder(), "backup.vault");
  const flags = [...owner, "--backup-passphrase-file", passphraseFile(host, `backup ${mark}`)];
  await host.json(["vault", "export", path, ...flags]);
  expect(findLeaks(join(path, ".."), [mark])).toEqual([]);

  await host.call("vault.delete", { proof, resource: gone });
  await host.call("vault.deleteFile", { proof, file: file.file });
  await host.call("vault.save", {
    proof,
    resource: changed,
    fields: [{ name: "token", value: "new" }],
  });
  const restore = async (bytes, given = `backup ${mark}`) =>
    host.upload(
      "vault.restore",
      await host.call("vault.prepareRestore", { proof, passphrase: given }),
      new Blob([bytes]),
    );
  const bytes = readFileSync(path);
  await expect(restore(bytes, passphrase)).rejects.toThrow("does not open the backup");
  await expect(restore(bytes.subarray(0, -1))).rejects.toThrow("damaged");

  const preview = await host.json(["vault", "restore", path, ...flags]);
  expect(preview).toMatchObject({
    restored: false,
    added: [`Gone ${mark}`],
    updated: [],
    newerHere: [`Changed ${mark}`],
  });
  expect(JSON.stringify(preview)).not.toContain("will");
  expect(await host.call("vault.files", { proof })).toEqual([]);
  expect(await host.json(["vault", "restore", path, "--yes", ...flags])).toEqual({
    ...preview,
    restored: true,
  });
  expect([
    await reveal(gone, "token"),
    await reveal(changed, "token"),
    await readFile(file.file),
  ]).toEqual([mark, "new", mark]);

  // A later backup updates what the earlier one brought back.
  const later = Buffer.from(
    await host.readBytes("vault.export", { proof, passphrase: `backup ${mark}` }),
  );
  await host.call("vault.delete", { proof, resource: changed });
  await restore(bytes);
  expect(await restore(later)).toMatchObject({
    resources: { added: [], updated: [`Changed ${mark}`] },
    files: { unchanged: [file.name] },
  });
  expect(await reveal(changed, "token")).toBe("new");
});

test("an agent gets its key only as the owner approved it, and only while the vault is unlocked", async () => {
  const value = `key-${mark}`;
  const resource = await addResource(host, proof, `Provider ${mark}`, { token: value });
  const script = join(host.folder(), "agent.cjs");
  writeFileSync(script, `import(${JSON.stringify(tools.faultAgent)});\n`);
  const add = (agent, ...more) =>
    host.call("agents.add", { agent, command: [host.scratch.node, script, ...more] });
  await add("keyed");
  const cwd = host.folder();
  const run = async (opening) =>
    (
      await Conversation.start(host, `sh printf %s "$MY_KEY" > seen`, {
        agent: "keyed",
        cwd,
        permissions: "auto",
        ...opening,
      })
    ).result();

  await host.json(["vault", "agent-key", "keyed", "MY_KEY", "--resource", resource, ...owner]);
  expect(await run()).toMatchObject({ status: "completed" });
  expect(readFileSync(join(cwd, "seen"), "utf8")).toBe(value);
  expect(await summaries({ resource, limit: 1 })).toEqual([
    `Gave token of Provider ${mark} to keyed as MY_KEY`,
  ]);

  await host.call("agents.saveProfile", {
    agent: "keyed",
    profile: "other",
    variables: { BASE_URL: "elsewhere" },
  });
  await run({ profile: "other" });
  expect(readFileSync(join(cwd, "seen"), "utf8")).toBe("");
  await add("unapproved");
  await host.call("agents.vaultKeys", { agent: "unapproved", add: "MY_KEY" });
  expect((await run({ agent: "unapproved" })).error).toContain("has not approved MY_KEY");

  // A sign-in runs another command, so it does not ask the vault at all.
  await expect(host.call("terminals.signIn", { agent: "unapproved" })).rejects.toThrow(
    "has no sign-in",
  );

  const setVariable = (BASE_URL) =>
    host.call("agents.saveProfile", { agent: "keyed", variables: { BASE_URL } });
  const original = readFileSync(script);
  const changes = [
    [() => add("keyed", "--more"), () => add("keyed")],
    [() => setVariable("elsewhere"), () => setVariable(null)],
    [() => appendFileSync(script, "// more"), () => writeFileSync(script, original)],
  ];
  for (const [change, undo] of changes) {
    await change();
    expect((await run()).error).toContain("has changed since MY_KEY was approved");
    await undo();
  }

  await host.call("vault.lock", {});
  expect((await run()).error).toContain("keyed gets MY_KEY from the vault, which is locked");
  proof = await unlock(host);
  await host.call("vault.save", { proof, resource, access: "user-only" });
  expect((await run()).error).toContain("has not approved MY_KEY");
});

test("after all that, no file of the data folder has a value, a label, a name or a digest of a call", async () => {
  expect(findLeaks(host.scratch.data, [mark, passphrase, proof])).toEqual([]);
  const reader = new Sqlite(join(host.scratch.data, "private", "vault.db"));
  expect(reader.prepare("SELECT count(*) FROM replies").pluck().get()).toBe(0);
  reader.close();
  // The scan itself finds what is there.
  writeFileSync(join(host.scratch.data, "planted"), Buffer.from(`a${mark}b`).toString("base64"));
  expect(findLeaks(host.scratch.data, [mark])).toEqual([`planted: ${mark}`]);
});
