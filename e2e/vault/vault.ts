import { accessSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Input, Output } from "#contracts/index.ts";
import type { Host } from "../harness/host.ts";
import { eventually } from "../harness/waiting.ts";

export const passphrase = "made-up päss phrase";

/** Creates the vault, and gives the owner's proof for the API token. */
export async function createVault(host: Host): Promise<string> {
  return (await host.call("vault.create", { passphrase })).proof;
}

export async function unlock(host: Host, given = passphrase): Promise<string> {
  return (await host.call("vault.unlock", { passphrase: given })).proof;
}

export async function addResource(
  host: Host,
  proof: string,
  label: string,
  values: Record<string, string>,
  more: Partial<Input<"vault.save">> = {},
): Promise<string> {
  const fields = Object.entries(values).map(([name, value]) => ({ name, value }));
  return (await host.call("vault.save", { proof, label, fields, ...more })).resource;
}

/** Waits for the browser's next request, and approves it as soon as the vault lets its owner. */
export async function approveFill(host: Host, proof: string): Promise<Output<"secrets.review">> {
  const { id: request } = await eventually(
    "a fill",
    async () => (await host.call("secrets.requests", {}))[0],
  );
  const review = await host.call("secrets.review", { proof, request });
  await sleep(review.waitMilliseconds + 20);
  await host.call("secrets.approve", { proof, request, digest: review.digest });
  return review;
}

/** A file outside the data folder, for `--passphrase-file`. */
export function passphraseFile(host: Host, text = passphrase): string {
  const file = join(host.folder("passphrase"), "passphrase");
  writeFileSync(file, `${text}\n`);
  return file;
}

/** The text as it is, and as UTF-16, hex, URL, JSON and base64 at any offset would hold it. */
export function spellingsOf(text: string): Buffer[] {
  const bytes = Buffer.from(text);
  const base64 = [0, 1, 2].flatMap((skipped) => {
    const whole = bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3));
    return [whole.toString("base64"), whole.toString("base64url")];
  });
  const texts = [
    text,
    bytes.toString("hex"),
    encodeURIComponent(text),
    JSON.stringify(text).slice(1, -1),
  ];
  return [...new Set([...texts, ...base64])]
    .map((each) => Buffer.from(each))
    .concat(Buffer.from(text, "utf16le"));
}

/** `file: secret` for each file under the folder that holds one of them. Use 12 characters or more. */
export function findLeaks(folder: string, secrets: string[]): string[] {
  const wanted = secrets.map((secret) => ({ secret, spellings: spellingsOf(secret) }));
  const leaksIn = (path: string): string[] =>
    unlessGone(() => readdirSync(path, { withFileTypes: true }), []).flatMap((entry) => {
      const file = join(path, entry.name);
      if (entry.isDirectory()) return leaksIn(file);
      if (!entry.isFile()) return [];
      const content = unlessGone(() => readFileSync(file), Buffer.alloc(0));
      const bytes = Buffer.concat([Buffer.from(file), content]);
      return wanted
        .filter(({ spellings }) => spellings.some((spelling) => bytes.includes(spelling)))
        .map(({ secret }) => `${relative(folder, file)}: ${secret}`);
    });
  accessSync(folder);
  return leaksIn(folder);
}

/** A running agent makes and removes files during the search. */
function unlessGone<T>(read: () => T, nothing: T): T {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return nothing;
    throw error;
  }
}
