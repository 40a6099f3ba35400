// The clients import this, so it holds no schema.

export const openRunStatuses = ["queued", "running", "waiting", "paused"] as const;

export const runStatuses = [
  ...openRunStatuses,
  "completed",
  "failed",
  "cancelled",
  "unknown",
  "missed",
  "skipped",
] as const;

export function hasEnded({ status }: { status: (typeof runStatuses)[number] }): boolean {
  return !openRunStatuses.some((open) => open === status);
}
