import type { Route } from "#contracts/machines.ts";
import type { LoginShell } from "#machine/login-shell.ts";
import type { Dialect } from "./dialect.ts";
import { type Door, type Passed, StepError } from "./door.ts";
import { openPrefix } from "./local.ts";
import { posix } from "./posix.ts";

export interface Attempt {
  machine: string;
  route: Route;
  /** Whether a person may be asked about a host key or for a password. */
  ask: boolean;
  passed: Passed;
}

export interface Way {
  door: Door;
  dialect: Dialect;
}

/** `--exec` passes the words on, with no shell of the distribution's in between. */
const intoWsl = (distribution: string): string[] => ["wsl.exe", "-d", distribution, "--exec"];

/** Opens a door of any kind. */
export class Doors {
  constructor(private readonly shell: LoginShell) {}

  async open({ route, passed }: Attempt): Promise<Way> {
    const surroundings = await this.shell.surroundings();
    if (route.kind === "ssh") throw new StepError("reachable", { detail: "SSH is not ready." });
    const prefix = route.kind === "wsl" ? { command: intoWsl(route.distribution) } : route;
    return { door: await openPrefix(prefix, surroundings, passed), dialect: posix };
  }
}
