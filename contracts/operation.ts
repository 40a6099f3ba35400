import type { z } from "zod";
import type { CallerKind, ServiceName } from "./callers.ts";

/** Declared once. Its subject, route, OpenAPI entry, types, access check and span all follow. */
export interface Operation {
  service: ServiceName;
  summary: string;
  input: z.ZodType;
  /** A JSON reply, or `"bytes"` for an operation that opens a stream. */
  output: z.ZodType | "bytes";
  /** The caller sends a stream of bytes beside the input, and the reply follows its end. */
  upload?: true;
  /**
   * Listing `agent` makes it a host tool. Its input must then have `session`. That, and `cwd` if it
   * has one, are always those of the agent's own session: look up any other id within them.
   */
  callers: readonly CallerKind[];
  /** It changes nothing, so an agent reaches it through the tool that only reads. */
  reads?: true;
  /** The vault's owner reviews each call, so an agent may choose its `cwd`. */
  reviewed?: true;
  /**
   * A workspace operation goes to the machine that a place in its input names. With none, it goes to
   * the host, or to the machine of its `session`, or to `all` that are linked, whose lists are joined.
   */
  unplaced?: "session" | "all";
  /** Milliseconds to wait for the reply, where the default is too short. */
  deadline?: number;
}

export type Operations = Record<string, Operation>;

export const defaultDeadline = 30_000;
