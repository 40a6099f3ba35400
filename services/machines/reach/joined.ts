import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { Duplex, type Readable, type Writable } from "node:stream";

/** A program's stdin and stdout as one stream. Its owner says when and how that ends. */
export function joined(stdin: Writable, stdout: Readable, letGo: () => void): Duplex {
  const stream = new Duplex({
    read: () => stdout.resume(),
    write: (chunk, _encoding, done) => stdin.write(chunk, () => done()),
    final: (done) => stdin.end(() => done()),
    destroy(error, done) {
      letGo();
      done(error);
    },
  });
  stdout.on("data", (chunk: Buffer) => stream.push(chunk) || stdout.pause());
  return stream;
}

/** Not its whole tree, which may hold a machine's keeper or a master that other `ssh`s share. */
export function letGoOf(child: ChildProcessWithoutNullStreams): void {
  child.stdin.end();
  child.stdout.destroy();
  child.kill();
}
