import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut, neighbourOf, nodeSize } from "./layout.ts";
import type { Shape } from "./rows.ts";

const shapes = (acyclic: boolean) =>
  fc
    .array(fc.array(fc.nat(30), { maxLength: 4 }), { maxLength: 25, size: "max" })
    .map((steps): Shape =>
      steps.map((needs, index) => [
        `s${index}`,
        needs.filter((need) => !acyclic || need < index).map((need) => `s${need}`),
      ]),
    );

test("no step overlaps another or leaves the picture, even with cycles and unknown steps", () => {
  fc.assert(
    fc.property(shapes(false), (shape) => {
      const { corners, width, height } = layOut(shape);
      const boxes = [...corners.values()];
      const faulty = boxes.filter(
        (box) =>
          !(box.x >= 0 && box.x + nodeSize.width <= width && box.y + nodeSize.height <= height) ||
          boxes.some(
            (other) =>
              other !== box && other.y === box.y && Math.abs(other.x - box.x) < nodeSize.width,
          ),
      );
      expect([boxes.length, faulty]).toEqual([shape.length, []]);
    }),
    { seed: 7 },
  );
});

test("each step is below all that it needs, with a line from each", () => {
  fc.assert(
    fc.property(shapes(true), (shape) => {
      const { corners, edges } = layOut(shape.toReversed());
      const down = edges.filter(({ from, to }) => corners.get(from)!.y < corners.get(to)!.y);
      expect(down).toHaveLength(shape.reduce((sum, [, needs]) => sum + new Set(needs).size, 0));
    }),
    { seed: 7 },
  );
});

test("arrow keys follow the picture", () => {
  const layout = layOut([
    ["top", []],
    ["left", ["top"]],
    ["right", ["top"]],
    ["end", ["left", "right"]],
  ]);
  expect(neighbourOf(layout, "left", "ArrowRight")).toBe("right");
  expect(neighbourOf(layout, "right", "ArrowRight")).toBeUndefined();
  expect(neighbourOf(layout, "right", "ArrowUp")).toBe("top");
  expect(neighbourOf(layout, "left", "ArrowDown")).toBe("end");
});
