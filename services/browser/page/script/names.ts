import type { Line } from "../protocol.ts";
import { childrenOf, isDisabled, sealed, squeeze } from "./dom.ts";

const controlRoles = new Set(
  `button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox
  textbox searchbox slider spinbutton treeitem`.split(/\s+/),
);

const rolesOfTags = new Map(
  Object.entries({
    button: "button",
    summary: "button",
    select: "combobox",
    textarea: "textbox",
    iframe: "frame",
    frame: "frame",
    canvas: "canvas",
    video: "video",
  }),
);

const rolesOfInputs = new Map(
  Object.entries({
    button: "button",
    submit: "button",
    reset: "button",
    image: "button",
    checkbox: "checkbox",
    radio: "radio",
    range: "slider",
    file: "file",
  }),
);

/** Always one of a fixed set of words, whatever the page claims. */
export function controlRoleOf(element: Element): string | undefined {
  const claimed = element.getAttribute("role");
  const own = rolesOfTags.get(element.localName);
  if (claimed && own !== "frame" && controlRoles.has(claimed)) return claimed;
  if (element instanceof HTMLInputElement) return rolesOfInputs.get(element.type) ?? "textbox";
  if (element.localName === "a" && element.hasAttribute("href")) return "link";
  if (element.localName === "img" && element.getAttribute("alt")) return "image";
  return own ?? (isEditor(element) ? "textbox" : undefined);
}

export function isEditor(element: Element): boolean {
  return element.hasAttribute("contenteditable") && (element as HTMLElement).isContentEditable;
}

function textIn(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches("select, textarea, style, script, [hidden]"))
    return "";
  if (node.localName === "br") return " ";
  const text = node.getAttribute("aria-label") ?? node.getAttribute("alt") ?? contentOf(node);
  return node.matches("div, p, li, td, img, h1, h2, h3, h4") ? ` ${text} ` : text;
}

function contentOf(element: Element): string {
  return childrenOf(element).map(textIn).join("");
}

/** The name that a person would read on it or beside it. */
export function nameOf(element: Element, { fromContent = true } = {}): string {
  const root = element.getRootNode() as Document;
  const attribute = (name: string): string => squeeze(element.getAttribute(name) ?? "");
  const join = (nodes: (Node | null)[]): string =>
    squeeze(nodes.map((node) => (node ? textIn(node) : "")).join(" "));
  const ids = attribute("aria-labelledby");
  const given =
    (ids && join(ids.split(" ").map((id) => root.getElementById(id)))) || attribute("aria-label");
  if (given) return given;
  if (element.matches("input, select, textarea")) {
    const { labels, type, value } = element as HTMLInputElement;
    if (rolesOfInputs.get(type) === "button") return value || attribute("alt") || type;
    const label = join([...(labels ?? [])]);
    return label || attribute("placeholder") || attribute("title") || attribute("name");
  }
  const content = fromContent && !isEditor(element) ? squeeze(contentOf(element)) : "";
  return content || attribute("alt") || attribute("title");
}

type Details = Pick<Line, "value" | "options" | "states">;

export function detailsOf(element: Element): Details {
  const states = ["checked", "selected", "expanded", "pressed", "invalid"].filter(
    (state) => element.getAttribute(`aria-${state}`) === "true",
  );
  if (isDisabled(element)) states.push("disabled");
  if (element.localName === "summary" && element.parentElement?.hasAttribute("open"))
    states.push("expanded");
  if (element instanceof HTMLSelectElement) {
    const value = [...element.selectedOptions].map(({ label }) => label).join(", ");
    return { value, options: [...element.options].map(({ label }) => label), states };
  }
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (!isField) return { value: isEditor(element) ? contentOf(element) : undefined, states };
  if (element.matches(":checked")) states.push("checked");
  if (element.matches(":user-invalid")) states.push("invalid");
  if (element.required) states.push("required");
  if (/^(date.*|time|month|week|color|number)$/.test(element.type)) states.push(element.type);
  if (/^(button|checkbox|radio)$/.test(rolesOfInputs.get(element.type) ?? "")) return { states };
  const isSecret = element.type === "password" || sealed.has(element);
  if (isSecret && element.value) return { states: [...states, "filled"] };
  return { value: element.value.replace(/^C:\\fakepath\\/, ""), states };
}
