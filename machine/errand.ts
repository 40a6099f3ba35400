import type { Duplex } from "node:stream";
import type { Home } from "#runtime/home.ts";
import type { Logger } from "#runtime/log.ts";
import type { LoginShell } from "./login-shell.ts";

/** What an errand has of the machine that it runs on. */
export interface Here {
  home: Home;
  shell: LoginShell;
  log: Logger;
  /** What that machine's workspace knows, so that the host need not ask it first. */
  workspace: {
    /** Those that programs get in a real folder, if it is in a worktree. */
    variablesOf(folder: string): Promise<Record<string, string>>;
    /** The ids of a session's terminals. */
    terminalsOf(session: string): Promise<string[]>;
  };
}

/**
 * One whole job on a machine, at the cost of one round trip. Its input and output are JSON, with
 * paths as that machine writes them. `errands.ts` lists those that another machine can be sent.
 */
export interface Errand<Input, Output> {
  name: string;
  run(input: Input, here: Here): Promise<Output>;
  /** Milliseconds to wait for another machine's reply, where the default is too short. */
  deadline?: number;
  /** Checks another machine's reply, where the host stores it or reads it outside any call. */
  fits?(output: unknown, input: Input): boolean;
}

/** A job that trades bytes. It is cut off with the link. */
export type StreamErrand<Input> = Errand<Input, Duplex>;

export function errand<Input, Output>(
  name: string,
  run: Errand<Input, Output>["run"],
  options: Pick<Errand<Input, Output>, "deadline" | "fits"> = {},
): Errand<Input, Output> {
  return { name, run, ...options };
}
