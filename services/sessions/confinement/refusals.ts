// The kernel refuses a confined program with an ordinary error, which names no sandbox.

const refusedToGit =
  /\/git-locks\/|could not (?:write|lock) config file.*(?:busy|Read-only)|\.git\/.*Read-only file system/;
const refusedWrite = /\bEROFS\b|[Rr]ead-only file system/;
/** As Node, Go, and Python's traceback put it. The last is for any other that names a socket. */
const refusedSocket =
  /\b(?:listen|connect) EACCES\b(?!.*:\d+$)|socket: permission denied|_socket\.socket\.__init__|^(?=.*\b[Ss]ock(?:et)?\b).*[Pp]ermission denied/m;
/** As npm and pnpm put it. */
const refusedByRegistry = /\bcode (?:E401|ENEEDAUTH)\b|\bERR_PNPM_FETCH_401\b/;
/** Errors come last, and this bounds the search. */
const searchedCharacters = 2000;
const restart = "Then close the session, and send a prompt.";

/** The next step, if what a confined agent or its command wrote reads like the sandbox's refusal. */
export function refusalHint(agent: string, output: string): string | undefined {
  const end = output.slice(-searchedCharacters);
  if (refusedToGit.test(end))
    return "The agent is confined, and cannot change Git's settings, hooks or packed refs. Do that from a terminal.";
  if (refusedWrite.test(end))
    return `The agent is confined, and writes only to its folder, its state and a temp. \`bosun confine add ${agent} FOLDER\` gives it another. ${restart}`;
  if (refusedSocket.test(end))
    return `The agent is confined, and cannot open Unix sockets. \`bosun confine settings --sockets\` allows them. ${restart}`;
  if (refusedByRegistry.test(end))
    return `The agent is confined, and does not get npm's tokens. \`bosun confine add ${agent} ~/.npmrc\` lends it them. ${restart}`;
  return undefined;
}

/** An agent that fails on a missing file may have been looking for it in the real temp. */
export function failureHint(agent: string, message: string): string | undefined {
  const hidden =
    /(?:ENOENT|No such file|Cannot find (?:module|package)).{0,200}["' ]\/(?:var\/)?tmp\//;
  if (!hidden.test(message)) return refusalHint(agent, message);
  return `The agent is confined, and has a /tmp of its own. \`bosun confine add ${agent} FOLDER\` gives it a folder of the real one. ${restart}`;
}
