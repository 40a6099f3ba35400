import { z } from "zod";
import { machineNamePattern } from "./places.ts";

/** Marks a path or an id as a place, so that calls are routed by it and replies qualify it. */
export function place<S extends z.ZodType>(schema: S): S {
  return schema.meta({ "x-place": true });
}

export const machineName = z.string().regex(machineNamePattern, "That is no machine's name");

/** For a workspace operation that is about a whole machine. Routing takes it out of the input. */
export const onMachine = machineName.optional().describe("Default: the host");

/** The keys that lead to a value. `*` stands for each item of a list. */
export type Trail = string[];

interface Shape {
  "x-place"?: true;
  properties?: Record<string, Shape>;
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
}

export function placesIn(schema: z.ZodType, io: "input" | "output"): Trail[] {
  const trails = trailsIn(z.toJSONSchema(schema, { io, unrepresentable: "any" }) as Shape, []);
  // The members of a union often share one.
  return [...new Map(trails.map((trail) => [trail.join(), trail])).values()];
}

function trailsIn(shape: Shape, trail: Trail): Trail[] {
  if (shape["x-place"]) return [trail];
  const { properties = {}, items, anyOf = [], oneOf = [] } = shape;
  return [
    ...Object.entries(properties).flatMap(([key, each]) => trailsIn(each, [...trail, key])),
    ...(items ? trailsIn(items, [...trail, "*"]) : []),
    ...[...anyOf, ...oneOf].flatMap((each) => trailsIn(each, trail)),
  ];
}
