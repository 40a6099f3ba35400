import { userInfo } from "node:os";
import type { Environment } from "./find.ts";
import type { Program } from "./keeper/protocol.ts";
import { encodedCommand } from "./quote.ts";

/** The user's own shell, set to run a line that the user typed. Never give it an agent's text. */
export function shellRunning(line: string, cwd: string, env: Environment): Program {
  if (process.platform === "win32") {
    return { command: "powershell.exe", args: ["-NoProfile", ...encodedCommand(line)], cwd, env };
  }
  return { command: env.SHELL || userInfo().shell || "/bin/sh", args: ["-c", line], cwd, env };
}
