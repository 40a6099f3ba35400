import { BosunError } from "#contracts/errors.ts";
import { type PageDocument, TargetFault, unlessGone } from "../page/document.ts";
import type { Point, Scroll } from "../page/protocol.ts";
import type { Target } from "../tabs/refs.ts";
import type { Tab } from "../tabs/tab.ts";
import type { Run, StepOf } from "./run.ts";

interface Aim {
  /** In the tab's window. */
  top: Point;
  /** In the outermost frame of the target's own process. */
  local: Point;
}

/** Checks the point against what covers it in each frame on the way up. */
async function climb(document: PageDocument, aim: Aim, sameProcess = true): Promise<Aim> {
  const parent = await document.parent();
  if (!parent) return aim;
  const top = await parent.call("through", await parent.ownerOf(document.frame), aim.top);
  const still = sameProcess && parent.frame.client === document.frame.client;
  return climb(parent, { top, local: still ? top : aim.local }, still);
}

async function untilDrawn(document: PageDocument): Promise<void> {
  await document.call("nextFrame");
  await document.call("nextFrame");
}

async function aimAt(target: Target, scroll: Scroll = "if needed"): Promise<Aim> {
  const { document, id } = target;
  const point = await document.call("aim", id, scroll);
  // A scroll reaches the frames of other processes a little later.
  if (scroll === "always") await untilDrawn(document);
  try {
    return await climb(document, { top: point, local: point });
  } catch (error) {
    if (scroll !== "if needed" || !(error instanceof TargetFault)) throw error;
    return aimAt(target, "always");
  }
}

/** Straight to the target's process. Left to itself, Chromium picks a frame by what was last drawn. */
function mouse(
  { document }: Target,
  type: "mouseMoved" | "mousePressed" | "mouseReleased",
  { local }: Aim,
  clickCount = 0,
): Promise<unknown> {
  const button = clickCount > 0 ? "left" : "none";
  const buttons = type === "mousePressed" ? 1 : 0;
  return document.frame.client.send("Input.dispatchMouseEvent", {
    type,
    ...local,
    button,
    buttons,
    clickCount,
  });
}

/** Ends a gesture on an armed target, and refuses if the page put something else there. */
async function confirmLanding({ context }: Run, { document }: Target): Promise<void> {
  const verdict = await unlessGone(document.call("disarm"));
  if (verdict === "unseen") context.note("The click was not seen to reach its target.");
  if (verdict !== "stopped") return;
  const message = "Something else came under the pointer, so the click was stopped.";
  throw new BosunError("conflict", message, "Observe, and try again.");
}

export async function clickOn(run: Run, tab: Tab, target: Target, clicks = 1): Promise<void> {
  const { document, id } = target;
  const point = document.frame.parentFrame() ? undefined : await document.call("prepareClick", id);
  const aim = point ? { top: point, local: point } : await aimAt(target);
  const deed = async (): Promise<void> => {
    if (!point) await document.call("arm", id);
    // Sent together, as a move alone is held for the next frame.
    const sent = [mouse(target, "mouseMoved", aim)];
    for (let count = 1; count <= clicks; count++)
      sent.push(
        mouse(target, "mousePressed", aim, count),
        mouse(target, "mouseReleased", aim, count),
      );
    await Promise.all(sent);
    await confirmLanding(run, target);
  };
  await run.act(tab, deed, point && document);
}

export async function click(run: Run, step: StepOf<"click">): Promise<void> {
  const [tab, target] = await run.reach(step.ref);
  const { type } = await run.clear(target, "click");
  if (type === "file") throw new TargetFault("unfit", "It chooses files. Use upload.");
  // Chromium opens its options outside the page, where nothing can read or click them.
  if (type === "select-one") throw new TargetFault("unfit", "It is a native list. Use select.");
  if (step.double && run.receipt.allowedBy)
    throw new TargetFault("unfit", "It was allowed once, so click it once.");
  await clickOn(run, tab, target, step.double ? 2 : 1);
}

export async function hover(run: Run, step: StepOf<"hover">): Promise<void> {
  const [tab, target] = await run.reach(step.ref);
  await run.intentOf(target, "other");
  const aim = await aimAt(target);
  await run.act(tab, () =>
    mouse(target, "mouseMoved", aim).then(() => target.document.call("nextFrame")),
  );
}

export async function drag(run: Run, step: StepOf<"drag">): Promise<void> {
  const goal = run.context.refs.require(step.to);
  const [tab, source] = await run.reach(step.ref);
  if (run.context.tabOf(goal.document) !== tab)
    throw new BosunError("invalid", "Both ends of a drag must be in one tab.");
  // A drag that ends where it began is a click.
  if ((await run.clear(source, "click")).sealed)
    throw new TargetFault("unfit", "It holds a secret.");
  const { top: from } = await aimAt(source);
  run.ref = goal.ref;
  const { top: to } = await aimAt(goal, "never");
  await untilDrawn(source.document);
  const { mouse: pointer } = tab.page;
  await run.act(tab, async () => {
    await source.document.call("arm", source.id);
    await pointer.move(from.x, from.y);
    await pointer.down();
    await pointer.move(to.x, to.y, { steps: 8 });
    // A page accepts a drop only after a move within its target.
    await pointer.move(to.x, to.y);
    await pointer.up();
    await confirmLanding(run, source);
  });
}

export async function scroll(run: Run, { ref, to }: StepOf<"scroll">): Promise<void> {
  const [tab, target] = ref === undefined ? [run.drive()] : await run.reach(ref);
  const inner = await target?.document.inside(target.id);
  const document = inner ?? target?.document ?? (await tab.document());
  run.effects.showPage();
  await run.act(tab, async () => {
    const moved = await document.call("scroll", inner ? null : (target?.id ?? null), to ?? null);
    if (!moved) run.context.note("It scrolls no further that way.");
  });
}
