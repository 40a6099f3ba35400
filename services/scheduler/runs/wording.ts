import { BosunError, messageOf } from "#contracts/errors.ts";

/** The cause and, where one is known, the next step. */
export function explained(error: unknown): string {
  const hint = error instanceof BosunError ? error.hint : undefined;
  return hint ? `${messageOf(error)} ${hint}` : messageOf(error);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function lengthOf(seconds: number): string {
  return seconds >= 60 && seconds % 60 === 0
    ? counted(seconds / 60, "minute")
    : counted(seconds, "second");
}
