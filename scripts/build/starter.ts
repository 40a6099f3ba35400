// Becomes `bosun.js`, `gateway.js` and the rest: each runs its bundle with V8's code cache, which
// takes about a third off a start. Node's own compile cache needs Node 22.

import { checkNodeVersion } from "#supervisor/node-version.ts";

/** The file name of the bundle, which holds a hash of its content. The build fills it in. */
declare const BUNDLE: string;

/** By then a program has compiled all that its start needs. */
const warmMilliseconds = 3000;

/** Apart from running it, so that the bytes that it read are garbage before the program starts. */
function compile(filename: string): import("node:vm").Script {
  // Required only now, as a Node that is too old does not know these names.
  const fs = require("node:fs") as typeof import("node:fs");
  const { Script } = require("node:vm") as typeof import("node:vm");

  const cache = `${filename}.${process.version}-${process.arch}.cache`;
  const cachedData = attempt(() => fs.readFileSync(cache));
  // Asked for text, Node would read it 8 KiB at a time.
  const script = new Script(fs.readFileSync(filename).toString(), { filename, cachedData });

  if (!cachedData || script.cachedDataRejected) {
    const save = (): void => {
      clearTimeout(timer);
      process.off("exit", save);
      const draft = `${cache}.${process.pid}.cache`;
      attempt(() => {
        fs.accessSync(__dirname, fs.constants.W_OK);
        fs.writeFileSync(draft, script.createCachedData(), { flush: true });
        fs.renameSync(draft, cache);
      });
      attempt(() => fs.rmSync(draft, { force: true }));
    };
    const timer = setTimeout(save, warmMilliseconds).unref();
    process.on("exit", save);
  }
  return script;
}

/** The cache is only ever a gain: a folder that is read-only or full does without. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

try {
  checkNodeVersion();
} catch (error) {
  const { message, hint } = error as { message: string; hint: string };
  console.error(`error: ${message}\n${hint}`);
  process.exit(1);
}
const bundle = (require("node:path") as typeof import("node:path")).join(__dirname, BUNDLE);
compile(bundle).runInThisContext()({}, require, { exports: {} }, bundle, __dirname);
