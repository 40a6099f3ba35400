import { dirname, isAbsolute, resolve } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { type Fingerprint, type RunAction, useLimits } from "#contracts/vault-use.ts";
import { realFolder } from "../files.ts";
import { findProgram, foldersOf } from "../find.ts";
import { type Fingerprinted, fingerprints, originalOf } from "../fingerprint.ts";
import { runsCode, scriptOf } from "./inline-code.ts";
import { clearedEnvironment } from "./variables.ts";

export type Command = Pick<RunAction, "program" | "args" | "cwd" | "timeout">;

/** Of a run's files, so many characters are kept for the review. */
const shownCharacters = 256 * 1024;

/** Checks a command, and pins down the files that decide what it does. */
export async function planRun(command: Command): Promise<RunAction> {
  const { args, timeout } = command;
  if (!isAbsolute(command.program)) {
    const hint = "No PATH is searched. Give it in full, such as /usr/bin/npm.";
    throw new BosunError("invalid", "The program must be an absolute path.", hint);
  }
  const program = resolve(command.program);
  const cwd = await realFolder(command.cwd);
  // Not `resolve`, which would drop `link/..` where the system follows the link.
  const pathTo = (name: string): string => (isAbsolute(name) ? name : `${cwd}/${name}`);
  const named = args.flatMap(namesIn).map(pathTo);
  const found = await fingerprints([program, ...named], useLimits.files);
  const [self] = found;
  if (self?.path !== program || !(await findProgram(program, []))) {
    const hint = `Check that ${program} exists and is executable.`;
    throw new BosunError("not_found", "There is no such program.", hint);
  }

  const environment = clearedEnvironment();
  const folders = foldersOf(environment.PATH);
  const scripts = (await aliasesOf(self, folders))
    .flatMap((alias) => scriptOf(alias, args, { isScript: self.shebang !== undefined }) ?? [])
    .map(pathTo);
  const missing = scripts.find((script) => !found.some(({ path }) => path === script));
  if (missing) {
    const hint = `Check ${missing}. Inline code is refused.`;
    throw new BosunError("not_found", "The interpreter's script is not a file.", hint);
  }

  const interpreters = (await interpretersOf(self.shebang, folders)).map(pathTo);
  found.push(...(await fingerprints(interpreters, useLimits.files)));
  const code = new Set([program, ...scripts, ...interpreters]);
  let room = shownCharacters;
  const files = found.map(({ path, real, size, sha256, text }): Fingerprint => {
    const shown = text !== undefined && (room -= text.length) >= 0;
    return {
      path,
      real,
      size,
      sha256,
      ...(shown && { text }),
      ...(code.has(path) && { code: true }),
    };
  });
  return { type: "run", program, args, cwd, timeout, environment, files };
}

/** What could be a file in `script`, `--config=file`, `-ffile` and `@file`. */
function namesIn(arg: string): string[] {
  return [arg, arg.replace(/^[^=]*=@?/, ""), arg.replace(/^(-\w|@)/, "")].filter(Boolean);
}

/** A link or a copy can give an interpreter any name. */
async function aliasesOf(program: Fingerprint, folders: string[]): Promise<string[]> {
  const { path, real } = program;
  // One file that is many programs goes by the name that it is called by.
  if (/(busy|toy)box$/.test(real)) return [path];
  if (runsCode(path) || folders.includes(dirname(path))) return [path, real];
  return [path, real, (await originalOf(program, folders, runsCode)) ?? []].flat();
}

async function interpretersOf(
  shebang: Fingerprinted["shebang"],
  folders: string[],
): Promise<string[]> {
  const [first, ...rest] = shebang?.match(/\S+/g) ?? [];
  if (!first) return [];
  const wanted = first.endsWith("/env") && rest.find((word) => !/^-|=/.test(word));
  if (!wanted) return [first];
  const interpreter = await findProgram(wanted, folders);
  if (interpreter) return [first, interpreter];
  // With options, `env` may look elsewhere.
  if (wanted !== rest[0]) return [first];
  throw new BosunError(
    "not_found",
    "The script's interpreter is not on the PATH that a run gets.",
    `Give the absolute path of ${wanted} as the program, and the script as its first argument.`,
  );
}
