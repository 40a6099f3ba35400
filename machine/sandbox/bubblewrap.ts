import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { holds } from "../contain.ts";
import { findProgram, foldersOf } from "../find.ts";
import { standInFor } from "./common-folder.ts";
import { foldersWithoutHidden, standInAt } from "./hidden-files.ts";
import type { Plan, Rule } from "./rules.ts";
import { socketFilter } from "./socket-filter.ts";
import type { SystemSandbox } from "./system.ts";

/** These would load code into the shell or bwrap, before there is a sandbox. */
const loadsCode = /^(LD_\w+|GCONV_PATH|BASH_ENV|ENV|SHELLOPTS|BASHOPTS|BASH_FUNC_.*)$/;

/** bwrap takes its filter only as an open file, and the keeper opens none. */
const withFilterOpen = 'exec "$@" 9<"$0"';

export const bubblewrap: SystemSandbox = {
  name: "bubblewrap",
  shared: ["/tmp", "/var/tmp", "/run", "/mnt/wslg"],
  tempAt: () => "/tmp",
  hint: "Allow user namespaces: set the sysctl `user.max_user_namespaces` above 0, give bwrap an AppArmor profile on Ubuntu, or let the container create them.",

  async wrap({ command, args, cwd, env }, plan, scratch) {
    const bwrap = await findBubblewrap();
    const variables = Object.entries(env);
    const inside = variables.filter(([name]) => loadsCode.test(name));
    const outside = Object.fromEntries(variables.filter(([name]) => !loadsCode.test(name)));
    const words = [
      ["--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"],
      // As root without capabilities, an agent could not start a sandbox of its own.
      process.getuid?.() === 0 ? ["--uid", "1000", "--gid", "1000"] : [],
      await mountsOf(plan, scratch),
      inside.flatMap((pair) => ["--setenv", ...pair]),
      ["--chdir", cwd, "--", command, ...args],
    ].flat();
    if (plan.sockets) return { command: bwrap, args: words, cwd, env: outside };

    const filter = socketFilter();
    if (!filter) {
      const message = `Bosun cannot keep an agent from Unix sockets on ${process.arch}.`;
      throw new BosunError("failed", message, "`bosun confine settings --sockets` allows them.");
    }
    const file = join(scratch, "filter");
    await writeFile(file, filter);
    const filtered = ["-c", withFilterOpen, file, bwrap, "--seccomp", "9", ...words];
    return { command: "/bin/sh", args: filtered, cwd, env: outside };
  },
};

/** The system's own comes first, as folders on the PATH may be writable. */
async function findBubblewrap(): Promise<string> {
  const { BOSUN_BWRAP: chosen, PATH } = process.env;
  const found = await findProgram(chosen || "bwrap", ["/usr/bin", ...foldersOf(PATH)]);
  if (found) return found;
  throw new BosunError(
    "failed",
    `Confining an agent needs bubblewrap, and ${chosen || "bwrap"} was not found.`,
    "Install the package `bubblewrap`, then try again.",
  );
}

async function mountsOf({ rules, common, temp }: Plan, scratch: string): Promise<string[]> {
  const mount = async ({ path, access, standIn }: Rule, index: number): Promise<string[]> => {
    if (access !== "hide") return [access === "write" ? "--bind" : "--ro-bind", path, path];
    if (standIn) return standInAt(path, standIn.text, join(scratch, `hidden-${index}`));
    return path === "/tmp" ? ["--bind", temp, path] : ["--tmpfs", path];
  };
  const remade = await foldersWithoutHidden(rules);
  const sealed = rules.filter(
    ({ path, access, standIn }) => access === "hide" && !standIn && !/^(\/var)?\/tmp$/.test(path),
  );
  const isInCommon = ({ path }: { path: string }): boolean =>
    common !== undefined && path !== common && holds(common, path);
  const ruled = await Promise.all(
    rules.map(async (rule, index) => ({ path: rule.path, words: await mount(rule, index) })),
  );
  const all = [...ruled, ...remade].toSorted((a, b) => a.path.length - b.path.length);
  return [
    ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    all.filter((each) => !isInCommon(each)).flatMap(({ words }) => words),
    common ? await standInFor(common, rules.filter(isInCommon), scratch) : [],
    all.filter(isInCommon).flatMap(({ words }) => words),
    // Where NixOS keeps its programs.
    ["--ro-bind-try", "/run/current-system", "/run/current-system"],
    // Last, since what shows through a hidden folder needs a place made in it.
    [...sealed, ...remade].flatMap(({ path }) => ["--remount-ro", path]),
  ].flat();
}
