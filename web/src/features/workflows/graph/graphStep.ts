import type { Component } from "vue";

/** How a step stands, as far as its colour goes. */
export type Tone = "idle" | "running" | "attention" | "success" | "danger" | "skipped";

/** A step as the graph draws it, whether it is being written or run. */
export interface GraphStep {
  id: string;
  needs: string[];
  icon: Component;
  /** The name of its kind. */
  kind: string;
  detail: string;
  condition?: string;
  /** Its state in a run, or its first problem. */
  mark?: { tone: Tone; icon: Component; text: string };
}
