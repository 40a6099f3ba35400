import type { Session } from "#contracts/sessions.ts";
import { t } from "../../language/t.ts";
import { stateOf } from "../sessions/state.ts";

export interface Column {
  id: "waiting" | "queued" | "running" | "review" | "done";
  title(): string;
  /** A column without this is shown only while it has a card. */
  whenEmpty?(): string;
  /** What dropping a card here sets `done` to. Only the agent's work fills the other columns. */
  done?: boolean;
}

export const columns: Column[] = [
  {
    id: "waiting",
    title: () => t("Needs you"),
    whenEmpty: () => t("No agent is waiting for an answer."),
  },
  { id: "queued", title: () => t("Waiting for a machine") },
  { id: "running", title: () => t("Running"), whenEmpty: () => t("No agent is at work.") },
  {
    id: "review",
    title: () => t("To review"),
    whenEmpty: () => t("A session comes here when its turn ends."),
    done: false,
  },
  {
    id: "done",
    title: () => t("Done"),
    whenEmpty: () => t("Mark a session as done once you have reviewed it."),
    done: true,
  },
];

export function columnOf(session: Session, asks: boolean): Column["id"] {
  const state = stateOf(session, asks);
  if (state === "waiting") return "waiting";
  if (state === "pool") return "queued";
  if (session.activity !== "idle") return "running";
  return session.done ? "done" : "review";
}
