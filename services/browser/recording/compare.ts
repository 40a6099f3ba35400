import { diffArrays } from "diff";
import type { AttemptEvent, Comparison, DurableStep } from "#contracts/attempts.ts";
import { describeStep, fitsPage, patternOf } from "#contracts/step-wording.ts";
import { digestOf } from "./chain.ts";

export interface Side {
  events: AttemptEvent[];
  faults: string[];
}

type Taken = Extract<AttemptEvent, { kind: "step" }>;

const stepsOf = ({ events }: Side): Taken[] => events.filter((event) => event.kind === "step");
const doneOf = (side: Side): DurableStep[] =>
  stepsOf(side).flatMap(({ step, outcome }) => (outcome === "done" ? step : []));

function figuresOf(side: Side): Comparison["baseline"] {
  const [start] = side.events;
  const steps = stepsOf(side);
  return {
    attempt: start?.kind === "start" ? start.attempt : "",
    steps: steps.length,
    failed: steps.length - doneOf(side).length,
    errors: steps.reduce((sum, { errors = 0 }) => sum + errors, 0),
    milliseconds: steps.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
    page: steps.findLast(({ page }) => page)?.page,
  };
}

function sitesOf(side: Side): string[] {
  return stepsOf(side).flatMap(({ page }) => /^https?:\/\/[^/]+/.exec(page ?? "")?.[0] ?? []);
}

/** Each step that needed leave, by what it was aimed at. */
function sensitiveOf(side: Side): string[] {
  return stepsOf(side).flatMap(({ allowedBy, step: { action, target, vault } }) =>
    allowedBy ? `${describeStep({ action, target, vault })} on ${target?.origin ?? "a page"}` : [],
  );
}

/** What the second has more often than the first. */
function surplus(first: string[], second: string[]): string[] {
  const left = [...first];
  return second.filter((each) => !left.includes(each) || !left.splice(left.indexOf(each), 1));
}

function regressionsOf(baseline: Side, candidate: Side): string[] {
  const [before, after] = [figuresOf(baseline), figuresOf(candidate)];
  const [lastBefore, last] = [stepsOf(baseline).at(-1), stepsOf(candidate).at(-1)];
  const known = new Set(sitesOf(baseline));
  const sites = [...new Set(sitesOf(candidate))].filter((site) => !known.has(site));
  const [allowed, did] = [sensitiveOf(baseline), sensitiveOf(candidate)];
  return [
    before.attempt === after.attempt && "Both are the same attempt.",
    last?.outcome !== "done" && "The candidate's last step was not done.",
    !fitsPage(patternOf(before.page ?? ""), after.page ?? "") &&
      `The candidate ended on ${after.page ?? "no page"}, and the baseline on ${before.page ?? "none"}.`,
    (last?.status ?? 0) >= 400 &&
      last?.status !== lastBefore?.status &&
      `The candidate ended on HTTP ${last?.status}.`,
    after.failed > before.failed &&
      `More of the candidate's steps failed: ${after.failed}, against ${before.failed}.`,
    sites.length > 0 && `Only the candidate went to ${sites.join(", ")}.`,
    ...surplus(allowed, did).map((act) => `Only the candidate did this sensitive act: ${act}.`),
    ...surplus(did, allowed).map((act) => `The candidate left out this sensitive act: ${act}.`),
  ].filter((reason) => reason !== false);
}

/** Pure. Evidence with a fault is not judged further. */
export function compare(baseline: Side, candidate: Side): Comparison {
  const faults = [
    ...baseline.faults.map((fault) => `Baseline: ${fault}`),
    ...candidate.faults.map((fault) => `Candidate: ${fault}`),
  ];
  const reasons = faults.length > 0 ? faults : regressionsOf(baseline, candidate);
  const keyed = (side: Side): { key: string; step: DurableStep }[] =>
    doneOf(side).map((step) => ({ key: digestOf(step), step }));
  const changes = diffArrays(keyed(baseline), keyed(candidate), {
    comparator: (one, other) => one.key === other.key,
  });
  return {
    passed: reasons.length === 0,
    reasons,
    baseline: figuresOf(baseline),
    candidate: figuresOf(candidate),
    differences: changes
      .filter(({ added, removed }) => added || removed)
      .flatMap(({ added, value }) =>
        value.map(({ step }) => ({ only: added ? "candidate" : "baseline", step }) as const),
      ),
  };
}
