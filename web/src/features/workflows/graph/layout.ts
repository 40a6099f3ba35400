import { type Shape, type Slot, arrange } from "./rows.ts";

export const nodeSize = { width: 192, height: 60 };
const gap = { across: 20, down: 44, lane: 20 };
const margin = { across: 12, down: 56 };

export interface Point {
  x: number;
  y: number;
}

export interface Edge {
  from: string;
  to: string;
  path: string;
  middle: Point;
}

export interface Layout {
  width: number;
  height: number;
  /** The top left corner of each step. */
  corners: Map<string, Point>;
  edges: Edge[];
}

/** From top to bottom. A step that is needed but not there gets no line. */
export function layOut(shape: Shape): Layout {
  const slots = arrange([...new Map(shape)], nodeSize.width + gap.across, gap.lane);
  const all = [...slots.values()].flat();
  const left = all.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity);
  const topOf = ({ x, row }: Slot): Point => ({
    x: x - left + margin.across,
    y: margin.down + row * (nodeSize.height + gap.down),
  });
  const bottomOf = (slot: Slot): Point => moved(topOf(slot), 0, nodeSize.height);

  const corners = new Map<string, Point>();
  const edges: Edge[] = [];
  for (const [to, needs] of new Map(shape)) {
    const [step] = slots.get(to) as [Slot];
    corners.set(to, moved(topOf(step), -nodeSize.width / 2, 0));
    for (const from of new Set(needs)) {
      const [first, ...lane] = slots.get(from) ?? [];
      if (!first) continue;
      const passed = lane.filter(({ row }) => row < step.row);
      const points = [
        bottomOf(first),
        ...passed.flatMap((slot) => [topOf(slot), bottomOf(slot)]),
        moved(topOf(step), 0, -1),
      ];
      edges.push({ from, to, path: curve(points), middle: middleOf(points) });
    }
  }
  return {
    width:
      all.reduce((most, slot) => Math.max(most, topOf(slot).x + slot.width / 2), 0) + margin.across,
    height: all.reduce((most, slot) => Math.max(most, bottomOf(slot).y), 0) + margin.down,
    corners,
    edges,
  };
}

export function moved({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

/** Leaves and reaches each point vertically. */
export function curve(points: Point[]): string {
  const bends = points.filter(
    ({ x }, index) => points[index - 1]?.x !== x || points[index + 1]?.x !== x,
  );
  const parts = bends.map(({ x, y }, index) => {
    const last = bends[index - 1];
    const half = last && (last.y + y) / 2;
    return last ? `C${last.x} ${half} ${x} ${half} ${x} ${y}` : `M${x} ${y}`;
  });
  return parts.join("");
}

/** Of its last stretch, which it shares with no other line. */
function middleOf(points: Point[]): Point {
  const [one, other] = points.slice(-2) as [Point, Point];
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
}

const directions: Record<string, Point> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** The step that an arrow key leads to: the next in its row, or the nearest in the next row. */
export function neighbourOf({ corners }: Layout, id: string, key: string): string | undefined {
  const here = corners.get(id);
  const way = directions[key];
  if (!here || !way) return undefined;
  const offsets = [...corners].map(([other, { x, y }]) => ({
    other,
    x: x - here.x,
    y: y - here.y,
  }));
  return offsets
    .filter(({ x, y }) => (way.y ? y * way.y > 0 : y === 0 && x * way.x > 0))
    .sort((one, two) => Math.abs(one.y) - Math.abs(two.y) || Math.abs(one.x) - Math.abs(two.x))[0]
    ?.other;
}
