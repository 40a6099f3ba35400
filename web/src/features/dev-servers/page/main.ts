import { describe } from "./element.ts";
import type { FromPage, ToPage } from "./messages.ts";
import { pick } from "./picking.ts";

// The gateway puts this ahead of a framed page's own scripts.

/** The panel may have been opened by either name, and no other page may listen. */
const panels = ["localhost", "127.0.0.1"].map(
  (name) => `http://${name}${location.port && `:${location.port}`}`,
);
let panel = panels.find((origin) => origin === location.ancestorOrigins?.[0]);
const early: FromPage[] = [];
let stopPicking: (() => void) | undefined;

function tell(message: FromPage): void {
  if (panel) parent.postMessage(message, panel);
  else if (early.length < 50) early.push(message);
}

function path(): string {
  return location.pathname + location.search + location.hash;
}

function complain(...parts: unknown[]): void {
  try {
    const words = parts.map((part) => (part instanceof Error && part.stack) || String(part));
    tell({ bosun: "error", text: words.join(" ").slice(0, 2000) });
  } catch {
    // Some objects cannot be made into text, which must not break the app's own logging.
  }
}

function obey({ source, origin, data }: MessageEvent<ToPage>): void {
  if (source !== parent || !panels.includes(origin)) return;
  panel = origin;
  for (const message of early.splice(0)) tell(message);
  if (data.bosun !== "pick") return;
  stopPicking?.();
  if (!data.on) return;
  stopPicking = pick((element) =>
    tell(
      element
        ? { bosun: "picked", element: { path: path(), ...describe(element) } }
        : { bosun: "cancelled" },
    ),
  );
}

function watchAddress(): void {
  const moved = (): void => tell({ bosun: "at", path: path() });
  for (const name of ["pushState", "replaceState"] as const) {
    const own = history[name].bind(history);
    history[name] = (...given) => {
      own(...given);
      moved();
    };
  }
  addEventListener("popstate", moved);
  moved();
}

function watchErrors(): void {
  const log = console.error.bind(console);
  console.error = (...parts) => {
    log(...parts);
    complain(...parts);
  };
  addEventListener("error", ({ error, message }) => complain("Uncaught", error ?? message));
  addEventListener("unhandledrejection", ({ reason }) => complain("Uncaught (in promise)", reason));
}

// An app that hydrates its whole document would find a node that it did not render.
document.currentScript?.remove();
if (parent === top) {
  addEventListener("message", obey);
  tell({ bosun: "loaded" });
  watchAddress();
  watchErrors();
}
