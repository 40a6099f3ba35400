import type { ToolItem } from "#contracts/items.ts";
import { type KeptProcess, terminalOf } from "#machine/processes/kept.ts";
import { addDescendants } from "#machine/processes/table.ts";
import { isOpen } from "../timeline/tool-call.ts";
import { holds } from "./output.ts";
import { inputOf } from "./subagents.ts";

const shellScript = /^\S*\b(?:ba|z|da)?sh (?:-[\w-]+ )*-\w*c\w* (?:-[\w-]+ )*(.*)/s;

/** What is before and after a command in the scripts that agents wrap it in, less their quotes. */
const wrappings: [before: RegExp, after: RegExp][] = [
  [/(^|\n) ?$/, /^[ ;&]*($|\n)/],
  [/\beval $/, /^ ?($|[<;&\n])/],
  [/[{(]\s*$/, /^[\s;&]*[})]/],
];

/**
 * The pids of what the agent's commands left running. An agent is often several processes, and its
 * MCP servers are its children too, so whatever is in doubt is taken to be a part of it.
 */
export function leftoversOf(processes: KeptProcess[], calls: ToolItem[]): Set<number> {
  const own = processes.filter((each) => !terminalOf(each));
  // Without the keeper's word on which is the agent, it would look like an orphan itself.
  if (!own.some(({ root }) => root)) return new Set();
  const byPid = new Map(own.map((each) => [each.pid, each]));
  const inBackground = calls.filter(isInBackground);
  const awaited = calls.filter((call) => isOpen(call) && !inBackground.includes(call));

  function isOrphan({ parent: pid, began }: KeptProcess): boolean {
    const parent = byPid.get(pid);
    // In a sandbox, orphans go to its first process, whose eldest child is what it was made for.
    const isAdopted = isBubblewrap(parent) && isBubblewrap(byPid.get(parent?.parent ?? 0));
    return !parent || (isAdopted && own.some((each) => each.parent === pid && each.began < began));
  }

  function isSentToBackground({ command: line }: KeptProcess): boolean {
    const script = shellScript.exec(line)?.[1];
    if (script === undefined) return false;
    return (
      inBackground.some(({ command }) => command && wraps(script, command)) &&
      // The agent may be waiting for a command that it once sent to the background.
      !awaited.some(({ command }) => command && holds(script, command))
    );
  }

  const tops = own.filter((each) => !each.root && (isOrphan(each) || isSentToBackground(each)));
  const leftovers = new Map(tops.map(({ pid }) => [pid, true]));
  addDescendants(leftovers, own);
  return new Set(leftovers.keys());
}

/** Whether a script was made to run this command. That of an MCP server may merely have its words. */
function wraps(script: string, command: string): boolean {
  const plain = (text: string): string => text.replace(/["'\\]/g, "").replace(/[ \t]+/g, " ");
  const whole = plain(script);
  const part = plain(command)
    .trim()
    .replace(/ ?[;&]$/, "");
  for (let at = whole.indexOf(part); part && at >= 0; at = whole.indexOf(part, at + 1)) {
    const [head, tail] = [whole.slice(0, at), whole.slice(at + part.length)];
    if (wrappings.some(([before, after]) => before.test(head) && after.test(tail))) return true;
  }
  return false;
}

function isInBackground(call: ToolItem): boolean {
  const { run_in_background: claude, is_background: gemini } = inputOf(call);
  return (claude ?? gemini) === true;
}

function isBubblewrap(process: KeptProcess | undefined): boolean {
  return /^\S*\bbwrap /.test(process?.command ?? "");
}
