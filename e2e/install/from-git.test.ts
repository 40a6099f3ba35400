import { pathToFileURL } from "node:url";
import { test } from "vitest";
import manifest from "#package";
import { programSources } from "../../scripts/build/sources.ts";
import { createHost } from "../harness/fixtures.ts";
import { checkout } from "../harness/paths.ts";
import { accountWith, expectInstallToWork, timeout } from "./installed.ts";
import { output } from "./npm.ts";
import { barePage, copyRepository } from "./repository.ts";

/** A bare page, and only the packages that the rest imports. `npm start` is tested with them all. */
function withoutTheApp(): Record<string, string> {
  const sources = [...programSources, "scripts/build", ":!*.test*.ts"];
  const search = ["grep", "--untracked", "-hE", '(from |import[ (])"[^.#]', "--", ...sources];
  const imports = output("git", search, checkout);
  const needed = Object.entries(manifest.devDependencies).filter(
    ([name]) => name === "tsx" || imports.includes(`"${name}`),
  );
  return {
    "package.json": JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(needed) }),
    ...barePage("Bosun"),
  };
}

// An install from Git builds, which takes longest, so it runs only in the kind that needs mending.
test("a global install from a Git URL runs a turn", { timeout }, async () => {
  const host = createHost(await accountWith(process.execPath));
  const repository = host.folder("repository");
  copyRepository(repository, withoutTheApp());
  await expectInstallToWork(host, `git+${pathToFileURL(repository)}`, "global");
});
