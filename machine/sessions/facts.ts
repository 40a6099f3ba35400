import { fileURLToPath } from "node:url";
import { errand } from "../errand.ts";

export interface Facts {
  /** By that machine's clock. */
  now: number;
  /** Runs the `bosun` command there. */
  bosun: [node: string, script: string];
}

export const tellFacts = errand<null, Facts>("sessions.facts", async () => ({
  now: Date.now(),
  bosun: [process.execPath, fileURLToPath(new URL("./bosun.js", import.meta.url))],
}));
