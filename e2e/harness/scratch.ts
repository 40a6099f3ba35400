import { mkdirSync, mkdtempSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import which from "which";
import { natsServer } from "./programs.ts";

const linkedTools = `sh bash env git awk basename cat chmod cp cut date dirname false find getconf
  grep gzip head id ldd ln locale ls mkdir mktemp mv pgrep printf ps readlink rm sed sleep sort stty tail
  tar tee timeout touch tr true uname wc which xargs`.split(/\s+/);

/**
 * A login shell reads /etc/profile, which brings back the system's PATH and with it any real agent
 * on this machine. This one reads only the scratch HOME's `.profile`.
 */
const loginShell = `#!/bin/sh
login= command=
while [ $# -gt 0 ]; do
  case $1 in
    --login) login=yes ;;
    --*) ;;
    -*) case $1 in *l*) login=yes ;; esac; case $1 in *c*) command=-c ;; esac ;;
    *) break ;;
  esac
  shift
done
if [ -n "$login" ] && [ -f "$HOME/.profile" ]; then . "$HOME/.profile"; fi
exec "\${0%/*}/../bin/bash" --noprofile --norc $command "$@"
`;

export interface ScratchOptions {
  /** The Node that runs Bosun, and is `node` on its PATH. Default: this one. */
  node?: string;
  /** Variables to add. Undefined removes one. */
  env?: Record<string, string | undefined>;
  /** More programs to link from this machine's PATH, such as `npm`. */
  programs?: string[];
}

/** A user account in miniature, which shares nothing with the real one. */
export interface Scratch {
  root: string;
  /** HOME. */
  home: string;
  /** BOSUN_HOME. It does not exist until Bosun makes it. */
  data: string;
  /** The only folder on the PATH. */
  bin: string;
  /** An empty folder for sessions to work in. */
  project: string;
  node: string;
  env: NodeJS.ProcessEnv;
}

export function createScratch(options: ScratchOptions = {}, parent = tmpdir()): Scratch {
  const root = realpathSync(mkdtempSync(join(parent, "bosun-")));
  const folder = (name: string): string => {
    mkdirSync(join(root, name));
    return join(root, name);
  };

  const bin = folder("bin");
  const node = options.node ?? process.execPath;
  symlinkSync(node, join(bin, "node"));
  symlinkSync(natsServer, join(bin, "nats-server"));
  for (const name of new Set([...linkedTools, ...(options.programs ?? [])])) {
    const found = which.sync(name, { nothrow: true });
    if (found) symlinkSync(found, join(bin, name));
  }

  const shell = join(folder("shell"), "bash");
  writeFileSync(shell, loginShell, { mode: 0o755 });

  const home = folder("home");
  const data = join(root, "data");
  const env = {
    HOME: home,
    BOSUN_HOME: data,
    TMPDIR: folder("tmp"),
    PATH: bin,
    SHELL: shell,
    // Else Bosun also looks for agents in /usr/local/bin and the like.
    BOSUN_SYSTEM_FOLDERS: "",
    LANG: "C.UTF-8",
    ...options.env,
  };
  return { root, home, data, bin, project: folder("project"), node, env };
}
