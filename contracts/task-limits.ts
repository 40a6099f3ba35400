// The clients and the gateway import this, so it holds no schema.

export const taskLimits = {
  /** Characters in a task's prompt. */
  prompt: 100_000,
  /** Bytes in the body that a webhook is sent. */
  webhookBody: 64 * 1024,
  /** Characters in a file of tasks. */
  file: 16 * 2 ** 20,
  /** Runs of one task that wait behind another. */
  queue: 20,
  /** Tasks that one session's agent has made. */
  perSession: 20,
  /** The time limit of a prompt that names none. */
  defaultSeconds: 3600,
} as const;

export const timeOfDay = /^([01]?\d|2[0-3]):[0-5]\d$/;

export function webhookPath(task: string): string {
  return `/hooks/${task}`;
}
