import { type Duplex, finished } from "node:stream";
import type { Dialect } from "./dialect.ts";
import { type Door, StepError } from "./door.ts";
import { joined } from "./joined.ts";
import { Script, newMark } from "./script.ts";

/** A terminal or a text pipeline on the way would change these. */
const fragile = Buffer.from([0, 255, 10, 13, 26, 3, 128]);

/**
 * Announces itself, takes the script from stdin, and runs it. Nothing is sent before that
 * announcement, since the shell that started it may read ahead.
 */
function loader(mark: string, length: number): string {
  return `
    process.stdout.write(Buffer.concat([
      Buffer.from('${mark}:'), Buffer.from([${fragile.join()}]), Buffer.from(':${mark}')
    ]));
    process.stdin.on('readable', function take() {
      const bytes = process.stdin.read(${length});
      if (!bytes) return;
      process.stdin.off('readable', take);
      if (bytes.length < ${length}) process.exit(1);
      const module = { exports: {} };
      const run = require('vm').compileFunction(bytes.toString(), ['require', 'module', 'exports']);
      setImmediate(run, require, module, module.exports);
    })`.replaceAll(/\s+/g, " ");
}

export async function startNode(
  door: Door,
  dialect: Dialect,
  node: string,
  source: string,
): Promise<Duplex> {
  const mark = newMark();
  const bytes = Buffer.from(`${source}\n`);
  const script = await Script.start(
    door,
    dialect,
    dialect.startNode(node, loader(mark, bytes.length)),
  );
  const { stdin, stdout, ended, end } = script.program;
  const greeting = await script.readThrough(`:${mark}`);
  if (!greeting.includes(Buffer.concat([Buffer.from(`${mark}:`), fragile]))) {
    end();
    throw new StepError("shell", {
      detail: "Bytes are changed on their way from the machine.",
      hint: "Give the command no terminal: use -i, without -t. On Windows, let cmd be the login shell.",
    });
  }
  stdin.write(bytes);

  const stream = joined(stdin, stdout, end);
  finished(stdout, { writable: false }, async () => {
    const { code, summary } = await ended;
    if (code) stream.destroy(new Error(`Node ${summary}. ${script.complaint}`.trim()));
    else stream.push(null);
  });
  return stream.once("end", () => stream.destroy());
}
