import { randomBytes } from "node:crypto";
import { finished } from "node:stream";
import type { Dialect, Mark } from "./dialect.ts";
import { type Door, type FarProgram, StepError } from "./door.ts";

/** How much a machine may print before what Bosun waits for. */
const mostChatter = 2 ** 20;
const keptComplaint = 2000;
const patienceSeconds = 30;

export const newMark = (): Mark => `bosun${randomBytes(8).toString("hex")}`;

/** The values given for each name, in order. */
export type Facts = Record<string, string[] | undefined>;

export function factsIn(output: Buffer, mark: Mark): Facts {
  const facts: Facts = Object.create(null);
  const lines = output.toString().matchAll(new RegExp(`^${mark} (\\w+)=(.{0,4096})$`, "gm"));
  for (const [, name = "", value = ""] of lines) (facts[name] ??= []).push(value);
  return facts;
}

/** A script that runs in a machine's shell. */
export class Script {
  #complaint = Buffer.alloc(0);

  private constructor(
    readonly program: FarProgram,
    private readonly dialect: Dialect,
  ) {
    program.stderr.on("data", (chunk: Buffer) => {
      this.#complaint = Buffer.concat([this.#complaint, chunk]).subarray(-keptComplaint);
    });
  }

  static async start(door: Door, dialect: Dialect, text: string): Promise<Script> {
    const script = new Script(await door.start(dialect.command), dialect);
    script.program.stdin.write(dialect.frame(text));
    return script;
  }

  /** Reads stdout up to the end of `sign`, and leaves the rest unread. Ends the script if it fails. */
  async readThrough(sign: string, seconds = patienceSeconds): Promise<Buffer> {
    const { stdout, ended } = this.program;
    let output = Buffer.alloc(0);
    const fault = await new Promise<string | undefined>((resolve) => {
      const settle = (outcome?: string): void => {
        clearTimeout(deadline);
        stopWatching();
        stdout.off("readable", take);
        resolve(outcome);
      };
      const take = (): void => {
        for (let chunk: Buffer | null; (chunk = stdout.read());) {
          output = Buffer.concat([output, chunk]);
          const at = output.indexOf(sign);
          if (at >= 0) {
            stdout.unshift(output.subarray(at + sign.length));
            output = output.subarray(0, at + sign.length);
            return settle();
          }
          if (output.length > mostChatter) return settle("printed more than 1 MiB");
        }
      };
      const deadline = setTimeout(settle, seconds * 1000, `gave no answer in ${seconds} seconds`);
      const stopWatching = finished(stdout, { writable: false }, () => {
        void ended.then(({ summary }) => settle(summary));
      });
      stdout.on("readable", take);
    });
    if (fault === undefined) return output;
    this.program.end();
    const said = this.complaint || textOf(output.subarray(-keptComplaint));
    const detail = `${this.dialect.name} ${fault}${said ? `: ${said}` : "."}`;
    throw new StepError("shell", { detail, hint: this.dialect.hint });
  }

  /** The last that it wrote to stderr. */
  get complaint(): string {
    return textOf(this.#complaint);
  }
}

/** Runs a script to its `done`. */
export async function ask(
  door: Door,
  dialect: Dialect,
  write: (mark: Mark) => string,
  seconds?: number,
): Promise<Facts> {
  const mark = newMark();
  const script = await Script.start(door, dialect, write(mark));
  const output = await script.readThrough(`${mark} done=`, seconds);
  script.program.end();
  return factsIn(output, mark);
}

/** wsl.exe complains in UTF-16. */
function textOf(bytes: Buffer): string {
  const lines = bytes
    .toString()
    .replaceAll("\0", "")
    .split(/[\r\n]+/);
  return lines
    .filter((line) => line.trim())
    .slice(-4)
    .join(" ")
    .trim();
}
