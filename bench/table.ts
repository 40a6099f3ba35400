import { peers } from "./peers.ts";
import type { Figures } from "./rows/row.ts";
import { type Line, type Product, type Work, lines } from "./targets.ts";

export interface Result {
  host: Product;
  row: Work;
  /** Absent if the measurement failed. */
  figures?: Figures;
}

const headings: Record<Product, string> = {
  opencode: `OpenCode ${peers.opencode.version}`,
  acpx: `acpx ${peers.acpx.version}`,
  "agent-browser": `agent-browser ${peers["agent-browser"].version}`,
  "playwright-mcp": `Playwright MCP ${peers["playwright-mcp"].version}`,
  "devtools-mcp": `DevTools MCP ${peers["devtools-mcp"].version}`,
  bosun: "Bosun",
};

function cellsOf(line: Line, hosts: Product[], results: Result[]): string[] {
  const resultOf = (name: Product): Result | undefined =>
    results.find(({ host, row }) => host === name && row === line.row);
  const shown = hosts.map((host) => {
    const result = resultOf(host);
    if (!result) return "";
    return result.figures ? line.show(result.figures, host) : "failed";
  });
  const own = resultOf("bosun");
  const verdict = own?.figures && line.met(own.figures) ? "met" : "missed";
  return [line.work, ...shown, line.target, own ? verdict : ""];
}

/** Markdown, padded so that it reads well in a terminal too. */
export function tableOf(hosts: Product[], results: Result[]): string {
  const head = ["Work", ...hosts.map((host) => headings[host]), "Target", "Result"];
  const body = lines
    .filter((line) => results.some(({ row }) => row === line.row))
    .map((line) => cellsOf(line, hosts, results));
  const widths = head.map((_, column) =>
    Math.max(...[head, ...body].map((cells) => cells[column]?.length ?? 0)),
  );
  return [head, widths.map((width) => "-".repeat(width)), ...body]
    .map((cells) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
