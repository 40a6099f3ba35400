import { type KeyInput, _keyDefinitions } from "puppeteer-core/internal/common/USKeyboardLayout.js";
import { BosunError } from "#contracts/errors.ts";
import { type PageDocument, TargetFault } from "../page/document.ts";
import type { Target } from "../tabs/refs.ts";
import type { Run, StepOf } from "./run.ts";
import { secretFor } from "./vault-fill.ts";

const known = Object.keys(_keyDefinitions) as KeyInput[];
const aliases = new Map(
  Object.entries({ ctrl: "control", cmd: "meta", option: "alt", esc: "escape", return: "enter" }),
);

/** Such as `Enter` or `ctrl+a`. All but the last must be modifiers. */
function keysOf(chord: string): KeyInput[] {
  return chord.split(/\+(?!$)/).map((name, index, { length }) => {
    const wanted = aliases.get(name.toLowerCase()) ?? name.toLowerCase();
    const key =
      known.find((each) => each === name) ?? known.find((each) => each.toLowerCase() === wanted);
    if (key && (index === length - 1 || /^(Control|Meta|Alt|Shift)$/.test(key))) return key;
    const hint = "Name one like Enter, Tab, ArrowDown or Control+a. Use fill for text.";
    throw new BosunError("invalid", "That is not a key.", hint);
  });
}

async function focusedIn(document: PageDocument): Promise<Target> {
  const id = await document.call("focusedId");
  const inner = await document.inside(id);
  return inner ? focusedIn(inner) : { document, id, ref: "" };
}

export async function press(run: Run, step: StepOf<"press">): Promise<void> {
  const keys = keysOf(step.key);
  const { code = "" } = _keyDefinitions[keys.at(-1) as KeyInput];
  const [tab, named] = step.ref === undefined ? [run.drive()] : await run.reach(step.ref);
  const target = named ?? (await focusedIn(await tab.document()));
  const gesture = code.endsWith("Enter") ? "enter" : code === "Space" ? "click" : "other";
  const { sealed } = await (gesture === "other"
    ? run.intentOf(target, gesture)
    : run.clear(target, gesture));
  // A secret with a letter cut off, or pasted in part, would no longer be recognised.
  if (sealed && gesture !== "enter" && !/^(Tab|Escape)$/.test(code))
    throw new TargetFault("unfit", "It holds a secret, so it takes only Enter, Tab and Escape.");
  if (run.context.secrets.any && keys.length > 1 && /^(KeyV|Insert)$/.test(code))
    throw new BosunError(
      "forbidden",
      "Nothing can be pasted once the vault has filled a field.",
      "Use fill.",
    );

  const { keyboard } = tab.page;
  await run.act(tab, async () => {
    // Also after a request has waited, during which the page may have moved the focus.
    if (named ?? run.receipt.allowedBy) await target.document.call("focus", target.id);
    try {
      for (const each of keys) await keyboard.down(each);
    } finally {
      await Promise.all(keys.toReversed().map((each) => keyboard.up(each)));
    }
  });
}

export async function fill(run: Run, step: StepOf<"fill">): Promise<void> {
  const [tab, target] = await run.reach(step.ref);
  const { origin } = await run.intentOf(target, "other");
  const text = step.text ?? (await secretFor(run, step, origin));
  await run.act(tab, async () => {
    if (await target.document.call("fill", target.id, text, step.vault ? origin : null)) return;
    await (text ? tab.page.keyboard.sendCharacter(text) : tab.page.keyboard.press("Delete"));
  });
}

export async function select(run: Run, step: StepOf<"select">): Promise<void> {
  const [tab, target] = await run.reach(step.ref);
  await run.intentOf(target, "other");
  await run.act(tab, () => target.document.call("select", target.id, [step.text].flat()));
}
