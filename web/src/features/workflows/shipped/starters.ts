import { parse } from "yaml";
import type { Workflow } from "#contracts/workflow-format.ts";

export interface Starter {
  id: string;
  source: string;
  workflow: Workflow;
}

const files = import.meta.glob<string>("./*.yaml", {
  eager: true,
  query: "?raw",
  import: "default",
});

/** The shipped workflows, and `blank`. */
export const starters: Starter[] = Object.entries(files).map(([path, text]) => ({
  id: path.slice("./".length, -".yaml".length),
  source: text.replaceAll("\r\n", "\n"),
  workflow: parse(text),
}));
