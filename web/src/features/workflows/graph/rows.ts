// A layered layout. It keeps the order of the file where it can, so that an edit moves little, and
// the lines that leave one step share a lane, so that its cost stays near the number of steps.

export type Shape = [id: string, needs: string[]][];

/** A step, or the place where the lines from a step pass through a later row. */
export interface Slot {
  row: number;
  /** Of its middle. */
  x: number;
  width: number;
  above: Slot[];
  below: Slot[];
}

/** For each step: its own slot, and then its lane in each row that its lines pass. */
export function arrange(shape: Shape, stepWidth: number, laneWidth: number): Map<string, Slot[]> {
  const rowOf = rank(shape);
  const rows: Slot[][] = [];
  function add(row: number, width: number): Slot {
    const slot = { row, width, x: 0, above: [], below: [] };
    (rows[row] ??= []).push(slot);
    return slot;
  }

  const slots = new Map(shape.map(([id]) => [id, [add(rowOf.get(id) ?? 0, stepWidth)]]));
  for (const [id, needs] of shape) {
    const [step] = slots.get(id) as [Slot];
    for (const lane of needs.map((need) => slots.get(need) ?? [])) {
      const [first] = lane;
      if (!first || first.row >= step.row) continue;
      for (let row = first.row + lane.length; row < step.row; row++)
        lane.push(link(lane.at(-1) as Slot, add(row, laneWidth)));
      link(lane[step.row - first.row - 1] as Slot, step);
    }
  }

  for (const row of rows) {
    row.sort((one, other) => pull(one, "above") - pull(other, "above"));
    place(row, "above");
  }
  for (const row of rows.toReversed()) place(row, "below");
  for (const row of rows) place(row, "above");
  return slots;
}

function link(upper: Slot, lower: Slot): Slot {
  upper.below.push(lower);
  lower.above.push(upper);
  return lower;
}

/** Each step is one row below the lowest that it needs. A cycle is cut where it closes. */
function rank(shape: Shape): Map<string, number> {
  const needsOf = new Map(shape);
  const rows = new Map<string, number>();
  function rowOf(id: string): number {
    const needs = needsOf.get(id);
    if (needs && !rows.has(id)) {
      rows.set(id, -1);
      rows.set(id, Math.max(-1, ...needs.map(rowOf)) + 1);
    }
    return rows.get(id) ?? -1;
  }
  for (const [id] of shape) rowOf(id);
  return rows;
}

/** Where a slot would like to be: amid its neighbours, of which steps count before lanes. */
function pull(slot: Slot, side: "above" | "below"): number {
  const widest = Math.max(...slot[side].map(({ width }) => width));
  const leaders = slot[side].filter(({ width }) => width === widest);
  return leaders.length > 0 ? leaders.reduce((sum, { x }) => sum + x, 0) / leaders.length : slot.x;
}

/** Slots that would overlap move as one group, and in it the lanes give way to the steps. */
function place(row: Slot[], side: "above" | "below"): void {
  const groups: { count: number; weight: number; shift: number }[] = [];
  let reached = 0;
  const packed = row.map(({ width }) => (reached += width) - width / 2);
  for (const [index, slot] of row.entries()) {
    const group = {
      count: 1,
      weight: slot.width ** 4,
      shift: pull(slot, side) - (packed[index] ?? 0),
    };
    for (let last = groups.at(-1); last && last.shift > group.shift; last = groups.at(-1)) {
      groups.pop();
      group.count += last.count;
      group.weight += last.weight;
      group.shift += ((last.shift - group.shift) * last.weight) / group.weight;
    }
    groups.push(group);
  }
  const shifts = groups.flatMap(({ count, shift }) => Array<number>(count).fill(shift));
  for (const [index, slot] of row.entries())
    slot.x = Math.round((packed[index] ?? 0) + (shifts[index] ?? 0));
}
