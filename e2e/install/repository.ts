import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../harness/paths.ts";
import { output } from "./npm.ts";

/**
 * Commits the checkout as it stands, unsaved work included, to a new, bare repository in a folder.
 * `replaced` gives other contents, by path.
 */
export function copyRepository(folder: string, replaced: Record<string, string> = {}): void {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const input = output("git", listing, checkout);
  output("git", ["init", "--quiet", "--bare", folder]);
  const git = [`--git-dir=${folder}`, `--work-tree=${checkout}`];
  // One pack, not compressed, is far quicker to write and to clone than a file for each object.
  const packed = ["-c", "core.bigFileThreshold=0", "-c", "core.compression=0"];
  const add = ["update-index", "--add", "--remove", "-z", "--stdin"];
  execFileSync("git", [...git, ...packed, ...add], { cwd: checkout, input });
  for (const [path, text] of Object.entries({ "package-lock.json": lockWithUrls(), ...replaced })) {
    const blob = execFileSync("git", [...git, "hash-object", "-w", "--stdin"], { input: text });
    output(
      "git",
      [...git, "update-index", "--cacheinfo", "100644", `${blob}`.trim(), path],
      checkout,
    );
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  output("git", [...git, ...author, "commit", "--quiet", "--no-gpg-sign", "--message=Copy"]);
}

/** The files that make the UI a page with only a title. The app is most of what a build costs. */
export function barePage(title: string): Record<string, string> {
  return {
    "web/index.html": `<title>${title}</title>`,
    "web/vite.config.ts": "export default { root: import.meta.dirname };",
  };
}

/**
 * Without a package's URL, npm reads the list of all its versions to find it. It puts its own
 * registry in the place of this one, and checks the same hash either way.
 */
function lockWithUrls(): string {
  const lock = JSON.parse(readFileSync(join(checkout, "package-lock.json"), "utf8"));
  for (const [path, entry] of Object.entries<Record<string, string>>(lock.packages)) {
    if (!entry.integrity) continue;
    const name = entry.name ?? path.replace(/.*node_modules\//, "");
    const file = `${name.replace(/.*\//, "")}-${entry.version}.tgz`;
    entry.resolved ??= `https://registry.npmjs.org/${name}/-/${file}`;
  }
  return JSON.stringify(lock);
}
