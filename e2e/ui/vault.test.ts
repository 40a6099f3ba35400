import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedHost } from "../harness/fixtures.ts";
import { addResource, findLeaks, passphrase, unlock } from "../vault/vault.ts";
import { downloaded } from "./downloads.ts";
import { sharedBrowser } from "./fixtures.ts";
import { fromPalette } from "./keys.ts";

// One vault's life, in order.

const host = sharedHost();
const tabs = sharedBrowser();

async function enter(tab, label = "Passphrase", text = passphrase) {
  await tab.fill(label, text);
  await tab.page.keyboard.press("Enter");
}

async function choose(tab, button, name, content) {
  const path = join(host.folder(), name);
  writeFileSync(path, content);
  const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.press(button)]);
  await chooser.accept([path]);
}

test("set up, add a login, copy it unseen, reveal it, and lock", async () => {
  const tab = await tabs.signedOut(host);
  await tab.page
    .browserContext()
    .overridePermissions(tab.origin, ["clipboard-read", "clipboard-sanitized-write"]);
  await tab.signInAt("/vault");
  await tab.fill("Passphrase", passphrase);
  await enter(tab, "Once more");
  await tab.sees("Keep your recovery kit");
  const [code] = await tab.texts("dialog code");
  await tab.press("I have kept it");

  await tab.press("Add a resource", "link");
  await tab.fill("Label", "<b>Made-up shop</b>");
  await tab.fill("User name", "ada");
  await tab.press("Generate a password");
  const password = await tab.page
    .locator("input[type=password]")
    .filter(({ value }) => value !== "")
    .map(({ value }) => value)
    .wait();
  expect(await tab.violations()).toEqual([]);
  await tab.press("Save");
  await tab.sees("Added <b>Made-up shop</b> (access: ask)");

  // The page's 30 s are kept for the test to end.
  await tab.page.evaluate(`{ const real = setTimeout; window.setTimeout = (run, delay, ...more) =>
    delay === 30000 ? ((window.later ??= []).push(run), 0) : real(run, delay, ...more); }`);
  await tab.press("Copy Password");
  await tab.sees("The clipboard is cleared in 30 s");
  expect(await tab.page.evaluate("navigator.clipboard.readText()")).toBe(password);
  await tab.seesNo(password);
  await tab.page.evaluate("later.forEach((run) => run())");
  await tab.page.waitForFunction("navigator.clipboard.readText().then((text) => text === '')");

  // An edit keeps what it never saw, and what is typed outlasts a lock.
  await tab.press("Edit", "link");
  await tab.fill("User name", "bo");
  await host.call("vault.lock", {});
  await tab.sees("The vault is locked");
  await tab.seesNo("Edit the resource");
  await enter(tab);
  await tab.press("Save");
  await tab.sees("shop</b>: username");
  // A form for a new resource takes nothing from one that was open.
  await tab.press("Edit", "link");
  await tab.sees("Edit the resource");
  await fromPalette(tab, "Vault: add a resource");
  await tab.lists("main h2", ["Add a resource"]);
  await tab.press("Cancel", "link");
  await tab.click("main li a");
  await tab.sees("shop</b>: username");
  const stored = await tab.page.evaluate(
    "JSON.stringify([{ ...localStorage }, { ...sessionStorage }])",
  );
  expect(stored.match(/bsn_/g)).toHaveLength(1);
  expect(stored).not.toContain("Made-up");

  await tab.page.reload();
  await tab.press("Reveal Password");
  await enter(tab);
  await tab.sees(password);
  expect(await tab.violations()).toEqual([]);
  await tab.press("Overview", "link");
  await tab.sees("Revealed password of <b>Made-up shop</b>");
  await tab.sees("neither synced nor backed up");
  expect((await host.json(["vault", "overview"])).kinds).toEqual([{ kind: "login", count: 1 }]);
  await host.call("vault.lock", {});
  await tab.sees("The vault is locked");
  await tab.seesNo("Made-up shop");

  await tab.press("Forgot it?", "link");
  await tab.fill("Recovery code", code.toLowerCase());
  await tab.fill("New passphrase", passphrase);
  await enter(tab, "Once more");
  await tab.click("main li a");
  await tab.press("Delete");
  await tab.press("Delete for good");
  await tab.sees("No resources yet");
  expect(findLeaks(host.scratch.data, [password, "Made-up shop"])).toEqual([]);
});

test("import with a preview, then view, edit and export a Safe File", async () => {
  const tab = await tabs.signedOut(host);
  await tab.signInAt("/vault/import");
  await enter(tab);
  await choose(tab, "Choose a file", ".env", "ALPHA=1\nBETA=2\nnonsense\n");
  await tab.sees("Line 3 It is not of the form NAME=value.");
  await tab.press("Import 2 resources");
  await tab.press("See the resources", "link");
  await tab.fill("Search the vault", "bet", "searchbox");
  await tab.lists("main li .title", ["BETA"]);

  await tab.press("Safe Files", "link");
  await choose(tab, "Add files", "notes é.md", "\uFEFFprivate words\r\n");
  await tab.click("main li a");
  await tab.press("Quick view");
  await tab.page.waitForFunction(`((canvas) => canvas?.getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean))(document.querySelector("canvas"))`);
  expect(await tab.page.content()).not.toContain("private words");
  await tab.press("Reveal and edit");
  await tab.click("main textarea");
  await tab.keys("Control+End");
  await tab.page.keyboard.type("more\n");
  await tab.press("Save");
  await tab.press("Export");
  await tab.sees("The copy is not protected");
  expect(await tab.violations()).toEqual([]);
  expect(await downloaded(tab, () => tab.press("Export the copy"))).toEqual({
    name: "notes é.md",
    text: "\uFEFFprivate words\r\nmore\r\n",
  });

  await tab.press("Receipts", "link");
  await tab.fill("Search receipts", "decrypted", "searchbox");
  await tab.lists("main li .summary", ["Exported a decrypted copy of the Safe File notes é.md"]);
});

test("restore a backup, and give an agent a key that is labelled as visible to it", async () => {
  const proof = await unlock(host);
  const resource = await addResource(host, proof, "Provider", { token: "made-up" });
  const backup = await host.readBytes("vault.export", { proof, passphrase: "for the backup" });
  await host.call("vault.delete", { proof, resource });

  const tab = await tabs.signedOut(host);
  await tab.signInAt("/vault/restore");
  await enter(tab);
  await choose(tab, "Choose a file", "backup.vault", Buffer.from(backup));
  await enter(tab, "Backup passphrase", "for the backup");
  await tab.sees("Added 1 Provider");
  await tab.press("Restore 1 item");
  await tab.sees("The backup is restored");

  await tab.visit("/agents/fault");
  await tab.press("Add a key from the vault");
  await enter(tab);
  await tab.fill("Variable that the agent reads", "MY_KEY");
  await tab.press("Provider · Token or API key", "radio");
  await tab.sees("fault-agent.mjs", "dialog");
  await tab.press("Make it visible to fault");
  await tab.sees("MY_KEY Visible to fault");
  expect((await host.call("vault.get", { resource })).agentKeys).toMatchObject([
    { variable: "MY_KEY" },
  ]);
  await tab.press("Remove MY_KEY");
  await tab.seesNo("MY_KEY");
  expect((await host.call("vault.get", { resource })).agentKeys).toEqual([]);
});
