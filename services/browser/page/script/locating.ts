import type { Located, Placed } from "../protocol.ts";
import { focused, lineageOf, sealed, squeeze } from "./dom.ts";
import { elementOf, idOf, marksOf, rowOf, textsIn } from "./identity.ts";
import { controlRoleOf, nameOf } from "./names.ts";
import { pageRoot, scrolls, walk } from "./walk.ts";

const sections =
  "form, fieldset, dialog, section, article, nav, aside, [role=dialog], [role=alertdialog], [role=group], [role=region], [role=tabpanel]";
const longest = 10_000;

const roleOf = (element: Element): string => controlRoleOf(element) ?? "text";

function labelOf(element: Element): string {
  const fromContent = controlRoleOf(element) ? roleOf(element) !== "frame" : !scrolls(element);
  return squeeze(nameOf(element, { fromContent })).slice(0, longest);
}

function sectionOf(element: Element): string | undefined {
  for (const each of lineageOf(element)) {
    if (each === element || !each.matches(sections)) continue;
    const heading = each.querySelector("legend, h1, h2, h3, h4, h5, h6")?.textContent;
    const name = squeeze(nameOf(each, { fromContent: false }) || (heading ?? ""));
    if (name) return name.slice(0, longest);
  }
  return undefined;
}

/** Without an id, of the element that keys go to. */
export function placeOf(id: number | null): Placed {
  const element = id === null ? (focused() ?? document.documentElement) : elementOf(id);
  const name = labelOf(element);
  const row = marksOf(rowOf(element)).filter((text) => text !== name);
  const masked = getComputedStyle(element).getPropertyValue("-webkit-text-security");
  return {
    locator: {
      origin,
      role: roleOf(element),
      name,
      section: sectionOf(element),
      row: row.length > 0 ? row.map((text) => text.slice(0, longest)) : undefined,
    },
    hints: ["type", "autocomplete", "name", "id"].map((each) => element.getAttribute(each)).join(),
    concealed: sealed.has(element) || /disc|circle|square/.test(masked),
  };
}

/** A long text is recorded as its start, and an ellipsis. */
function same(wanted: string, found: string | undefined): boolean {
  if (wanted === found) return true;
  return wanted.length > 100 && wanted.endsWith("…") && !!found?.startsWith(wanted.slice(0, -1));
}

/** All that was recorded must hold. The nearest match is never good enough. */
export function locate(wanted: Placed["locator"]): Located {
  const items = walk(pageRoot(), "page");
  const frames = items.filter(({ role }) => role === "frame").map(({ element }) => idOf(element));
  const named = [...new Set(origin === wanted.origin ? items.map(({ element }) => element) : [])]
    .filter((element) => roleOf(element) === wanted.role)
    .filter((element) => same(wanted.name, labelOf(element)));
  const matches = named.filter((element) => {
    const { section, row = [] } = wanted;
    if (section && !same(section, sectionOf(element))) return false;
    const texts = row.length > 0 ? textsIn(rowOf(element)) : [];
    return row.every((mark) => texts.some((text) => same(mark, text)));
  });
  const id = matches[0] && idOf(matches[0]);
  return { id, matches: matches.length, named: named.length, frames };
}
