import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { Search } from "#contracts/files.ts";
import { findHome } from "#runtime/home.ts";
import { Repository } from "../../e2e/harness/repository.ts";
import { createScratch } from "../../e2e/harness/scratch.ts";
import { Git } from "../git.ts";
import { ScopedPrograms } from "../scoped.ts";
import { listFiles, searchFiles } from "./search.ts";
import { listWithGit, searchWithGit } from "./without-ripgrep.ts";

const scratch = createScratch();
beforeEach(() => {
  for (const [name, value] of Object.entries(scratch.env)) vi.stubEnv(name, value);
});
afterAll(() => rmSync(scratch.root, { recursive: true }));
const home = findHome(scratch.env);
mkdirSync(home.private, { recursive: true });
const git = new Git(new ScopedPrograms(["git"], { known: { environment: scratch.env } }));

const files = {
  ".gitignore": "*.log\n",
  "a b.ts": "const café = 1; // Café\r\nnothing\r\n",
  "src/-deep/c.md": "cafés and -x\n",
  "src/d.ts": "café\n",
  "built.log": "café\n",
  "binary.bin": "café\0",
};
const repository = Repository.create(scratch, { ...files, gone: "café" });
rmSync(join(repository.path, "gone"));
repository.write({ untracked: "café\n" });
new Repository(scratch, scratch.project).write({ ...files, "node_modules/e.js": "café\n" });

const searches = [
  { text: "café" },
  { text: "Café", matchCase: true },
  { text: "café", wholeWord: true },
  { text: "caf.s|\\d;", regex: true },
  { text: "-x" },
  { text: "café", ignored: true },
  { text: "café", globs: ["*.ts"] },
  { text: "café", globs: ["!src"] },
];

test.each(
  [repository.path, join(repository.path, "src"), scratch.project].map((root, index) => [
    index,
    root,
  ]),
)("Git finds what ripgrep does, in folder %i", async (_index, root) => {
  const project = { root, home, git };
  const { paths } = await listFiles(project, { entries: 100, seconds: 60 });
  expect((await listWithGit(project, 60)).paths.toSorted()).toEqual(paths.toSorted());
  for (const given of searches) {
    const search = Search.parse({ cwd: root, ...given });
    const { hits } = await searchWithGit(project, search, 60);
    const sorted = hits.toSorted((a, b) => a.path.localeCompare(b.path));
    expect(sorted, JSON.stringify(given)).toEqual((await searchFiles(project, search)).hits);
  }
});
