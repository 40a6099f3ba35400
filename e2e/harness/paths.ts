import { join, resolve } from "node:path";

export const checkout = resolve(import.meta.dirname, "../..");

/** Ignored by Git. It holds whatever tests install or build. */
export const cache = join(checkout, ".cache");

/** The build under test. BOSUN_TEST_BUILD names one that is made already. */
export const build = resolve(process.env.BOSUN_TEST_BUILD || join(cache, "build-e2e"));

/** The programs of `e2e/tools`, bundled so that plain `node FILE` starts them fast. */
export const tools = {
  faultAgent: join(cache, "tools", "fault-agent.mjs"),
  streamAgent: join(cache, "tools", "stream-agent.mjs"),
  scriptedModel: join(cache, "tools", "scripted-model.mjs"),
};

/** A code cache that is being written, and so may be gone before a copy of the build reaches it. */
export const isDraft = (path: string): boolean => /\.cache\.\d+\.cache$/.test(path);
