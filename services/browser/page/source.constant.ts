import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const { output } = await build({
  input: fileURLToPath(new URL("script/main.ts", import.meta.url)),
  write: false,
  output: { format: "iife", name: "script", minify: true },
});

/** The script for pages, as one text that defines `script`. */
export const source: string = output[0].code;
