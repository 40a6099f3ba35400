import { quotedData } from "#contracts/quoting.ts";
import type { Picked } from "./page/messages.ts";

/** What goes into the composer for an element. The page wrote all of it, so it is bounded and quoted. */
export function pickedText(element: Partial<Record<keyof Picked, unknown>> | undefined): string {
  const { source, component, path, selector, html } = element ?? {};
  const facts = {
    Source: source,
    Component: component,
    Page: path,
    Selector: selector,
    HTML: html,
  };
  const lines = Object.entries(facts).flatMap(([name, value]) => {
    if (typeof value !== "string" || !value) return [];
    const visible = value.replace(/\s+/g, " ").replace(/[\p{Cc}\p{Cf}]/gu, "");
    const most = name === "HTML" ? 800 : 300;
    return `${name}: ${visible.slice(0, most)}${visible.length > most ? "…" : ""}`;
  });
  return quotedData("an element that I picked in the preview", lines.join("\n"));
}
