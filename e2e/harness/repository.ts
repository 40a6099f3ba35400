import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Scratch } from "./scratch.ts";

export type Files = Record<string, string | Buffer>;

const settings = `[user]
name = Tester
email = tester@example.invalid
[maintenance]
auto = false
`;

/** A real Git repository in a scratch folder, on the branch `main`. */
export class Repository {
  constructor(
    private readonly scratch: Scratch,
    readonly path: string,
  ) {}

  /** The files, if given, are its first commit. */
  static create(scratch: Scratch, files?: Files): Repository {
    const repository = new Repository(scratch, mkdtempSync(join(scratch.root, "repository-")));
    repository.git("init", "--initial-branch", "main");
    appendFileSync(join(repository.path, ".git", "config"), settings);
    if (files) repository.commit("Begin", files);
    return repository;
  }

  git(...args: string[]): string {
    const options = { cwd: this.path, env: this.scratch.env, maxBuffer: Infinity };
    return execFileSync("git", args, { ...options, encoding: "utf8", stdio: "pipe" }).trimEnd();
  }

  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      writeFileSync(join(this.path, name), content);
    }
  }

  commit(message: string, files: Files = {}): void {
    this.write(files);
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message", message);
  }
}
