import type { Attempt, Gap } from "#contracts/attempts.ts";
import type { TaughtRow } from "#contracts/taught.ts";
import { t } from "../../language/t.ts";

export const stateNames: Record<Attempt["state"] | TaughtRow["state"], () => string> = {
  recording: () => t("Being recorded"),
  complete: () => t("Complete record"),
  incomplete: () => t("Incomplete record"),
  draft: () => t("Needs review"),
  approved: () => t("Approved to replay"),
  rehearsed: () => t("Approved and rehearsed"),
};

/** It takes the name of the first site that it reaches, if it reaches one. */
export function nameOfAttempt({ name }: Pick<Attempt, "name">): string {
  return name || t("Unnamed attempt");
}

export const gapNames: Record<Gap, () => string> = {
  limit: () => t("Gap: the recorder’s limit was reached"),
  crash: () => t("Gap: the browser crashed"),
  restart: () => t("Gap: the browser service restarted"),
  takeover: () => t("Gap: someone else drove a tab"),
  interrupted: () => t("Gap: it ended during a step"),
  stopped: () => t("Gap: the replay stopped early"),
  unseen: () => t("Gap: a target could not be described"),
};
