import type { PageDocument } from "../page/document.ts";
import type { Line } from "../page/protocol.ts";
import type { Context } from "../tabs/context.ts";
import type { Tab } from "../tabs/tab.ts";

export interface Found extends Line {
  document: PageDocument;
}

const shownOptions = 8;
/** In bytes, so that any line fits any reply. */
const longest = { name: 240, value: 100, option: 30 };

/** The role and states are Bosun's own words. All that the page wrote is within quotes. */
export function write(context: Context, line: Found): string {
  const { role, name, value, options = [], states, document, id } = line;
  const words = [role, context.quote(name, longest.name), `[ref=${context.refs.of(document, id)}]`];
  if (value) words.push(`value=${context.quote(value, longest.value)}`);
  const listed = options.slice(0, shownOptions).map((each) => context.quote(each, longest.option));
  if (options.length > shownOptions) listed.push(`+${options.length - shownOptions}`);
  if (listed.length > 0) words.push(`options=${listed.join()}`);
  return [...words, ...states].join(" ");
}

export function headingOf(context: Context, tab: Tab): string {
  const { status } = tab.loading;
  const words = ["page", context.quote(tab.title, 80), context.quote(tab.url, 160)];
  if (status >= 400) words.push(`HTTP ${status}`);
  if (context.tabs.length > 1) words.push(`(tab ${tab.id}, one of ${context.tabs.length})`);
  return words.join(" ");
}

export function dialogLineOf(context: Context, { dialog }: Tab): string {
  const text = dialog?.type() === "prompt" ? ", text" : "";
  const message = context.quote(dialog?.message() ?? "", 400);
  return `A dialog asks ${message}. Answer it with {action: "dialog", accept${text}}.`;
}
