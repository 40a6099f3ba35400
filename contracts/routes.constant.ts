import { z } from "zod";
import type { Feed } from "./feed.ts";
import { type FeedName, type OperationName, feeds, operations } from "./index.ts";
import type { Operation } from "./operation.ts";
import { type Trail, placesIn } from "./place-schema.ts";

// The build replaces a `.constant.ts` file by its values. A service thus knows where every call
// goes, and makes only the schemas of its own operations as it starts.

export interface Route extends Pick<Operation, "service" | "callers" | "deadline" | "upload"> {
  /** Whether it opens a stream. */
  bytes: boolean;
  /** The fields of its input that an agent does not choose. */
  bound: ("session" | "cwd")[];
  /** For an operation that every machine serves. */
  placing?: Placing;
}

export interface Placing {
  /** Where its input and its output hold places. */
  input: Trail[];
  output: Trail[];
  /** What chooses the machine if no place does. Default: it is the host. */
  otherwise?: Operation["unplaced"];
}

export interface FeedRoute extends Pick<Feed, "service" | "callers" | "scope"> {
  /** For a feed that every machine serves: where a row holds places. */
  places?: Trail[];
}

/** Each machine runs this service for itself. */
const everywhere = "workspace";

function placingOf({ service, input, output, unplaced }: Operation): Placing | undefined {
  if (service !== everywhere) return undefined;
  return {
    input: placesIn(input, "input"),
    output: output === "bytes" ? [] : placesIn(output, "output"),
    otherwise: unplaced,
  };
}

function routeOf(operation: Operation): Route {
  const { service, callers, deadline, upload, ...rest } = operation;
  const placing = placingOf(operation);
  const hasFolder = rest.input instanceof z.ZodObject && "cwd" in rest.input.shape;
  const bound: Route["bound"] = hasFolder && !rest.reviewed ? ["session", "cwd"] : ["session"];
  return { service, callers, deadline, upload, bytes: rest.output === "bytes", bound, placing };
}

export const routes = Object.fromEntries(
  Object.entries<Operation>(operations).map(([name, operation]) => [name, routeOf(operation)]),
) as Record<OperationName, Route>;

export const feedRoutes = Object.fromEntries(
  Object.entries<Feed>(feeds).map(([name, { service, callers, scope, row }]) => [
    name,
    {
      service,
      callers,
      scope,
      places: service === everywhere ? placesIn(row, "output") : undefined,
    },
  ]),
) as Record<FeedName, FeedRoute>;
