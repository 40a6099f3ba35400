import type { Picked } from "./messages.ts";

type Origin = Pick<Picked, "component" | "source">;

interface Fiber {
  _debugSource?: { fileName: string; lineNumber: number };
  _debugStack?: Error;
  _debugOwner?: { type?: { displayName?: string; name?: string } };
}

/** What development builds leave on their elements. */
interface Marked extends Element {
  __vueParentComponent?: { type: { __file?: string; __name?: string; name?: string } };
  __vue__?: { $options: { __file?: string; name?: string } };
  __svelte_meta?: { loc?: { file: string; line: number } };
}

const frameworks: ((element: Marked) => Origin | undefined)[] = [
  (element) => {
    const type = element["__vueParentComponent"]?.type;
    const options = type ?? element["__vue__"]?.$options;
    return options && { source: options["__file"], component: options.name ?? type?.["__name"] };
  },
  (element) => {
    const place = element["__svelte_meta"]?.loc;
    return place && { source: `${place.file}:${place.line}` };
  },
  (element) => {
    const fiber = Object.entries(element).find(([key]) => key.startsWith("__reactFiber$"))?.[1];
    return fiber && originInReact(fiber);
  },
];

/** From React 19 on there is only a stack, whose lines are those of the compiled file. */
function originInReact(fiber: Fiber): Origin {
  const { _debugSource: place, _debugStack: made, _debugOwner: owner } = fiber;
  const frames = made?.stack?.split("\n").filter((line) => !line.includes("node_modules")) ?? [];
  const file = /\/\/[^/]*\/([^?\s]+\.[jt]sx?)[?:]/.exec(frames.join("\n"))?.[1];
  return {
    source: place ? `${place.fileName}:${place.lineNumber}` : file,
    component: owner?.type?.displayName ?? owner?.type?.name,
  };
}

/** The nearest that the project wrote, rather than a library. */
function originOf(element: Element | null): Origin {
  if (!element) return {};
  const origins = frameworks.map((read) => read(element));
  const own = origins.find((each) => each?.source && !each.source.includes("node_modules"));
  return own ?? originOf(element.parentElement);
}

function selectorOf(element: Element): string {
  const { id, localName, parentElement } = element;
  if (id) return `#${CSS.escape(id)}`;
  if (!parentElement || localName === "body") return localName;
  const alike = [...parentElement.children].filter((each) => each.localName === localName);
  const place = alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : "";
  return `${selectorOf(parentElement)} > ${localName}${place}`;
}

export function describe(element: Element): Omit<Picked, "path"> {
  // Some frameworks mirror what was typed into the attribute.
  const html = element.outerHTML.replace(/<input\b[^<>]*>/g, (tag) =>
    /type="(password|hidden)"/.test(tag) ? tag.replace(/ value="[^"]*"/, "") : tag,
  );
  return { selector: selectorOf(element), html: html.slice(0, 2000), ...originOf(element) };
}
