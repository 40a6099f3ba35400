import { fileURLToPath } from "node:url";
import { z } from "zod";
import { errand } from "../errand.ts";

export const Facts = z.object({
  now: z.number().describe("By that machine's clock"),
  bosun: z.tuple([z.string(), z.string()]).describe("The Node and the script of `bosun` there"),
});
export type Facts = z.infer<typeof Facts>;

export const tellFacts = errand<null, Facts>("sessions.facts", async () => ({
  now: Date.now(),
  bosun: [process.execPath, fileURLToPath(new URL("./bosun.js", import.meta.url))],
}));
