import { fileURLToPath } from "node:url";
import { build } from "rolldown";

// It runs in a browser and talks to the Preview panel, so it lives beside that.
const entry = "../../../web/src/features/dev-servers/page/main.ts";
const { output } = await build({
  input: fileURLToPath(new URL(entry, import.meta.url)),
  write: false,
  output: { format: "iife", minify: true },
});

/** The script that a framed page gets. */
export const source: string = output[0].code;
