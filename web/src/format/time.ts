import { locale, t } from "../language/t.ts";

const minute = 60_000;
const hour = 60 * minute;
const day = 24 * hour;

const ageUnits: [length: number, describe: (count: number) => string][] = [
  [365 * day, (count) => t("{count}y", { count })],
  [7 * day, (count) => t("{count}w", { count })],
  [day, (count) => t("{count}d", { count })],
  [hour, (count) => t("{count}h", { count })],
  [minute, (count) => t("{count}m", { count })],
];

export function formatAge(milliseconds: number): string {
  const unit = ageUnits.find(([length]) => milliseconds >= length);
  return unit ? unit[1](Math.floor(milliseconds / unit[0])) : t("now");
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 9950) return t("{seconds}s", { seconds: (milliseconds / 1000).toFixed(1) });
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return t("{seconds}s", { seconds });
  if (minutes < 60 && seconds % 60 === 0) return t("{minutes}m", { minutes });
  if (minutes < 60) return t("{minutes}m {seconds}s", { minutes, seconds: seconds % 60 });
  if (minutes % 60 === 0) return t("{hours}h", { hours: minutes / 60 });
  return t("{hours}h {minutes}m", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** A time of day that is given as `HH:MM`, on the same clock as `formatMoment`. */
export function formatTimeOfDay(time: string): string {
  const style = { timeStyle: "short", timeZone: "UTC" } as const;
  const at = new Date(`2000-01-01T${time}Z`);
  return Number.isNaN(at.getTime()) ? time : at.toLocaleTimeString(locale.value, style);
}

export function formatMoment(at: number): string {
  return new Date(at).toLocaleString(locale.value, { dateStyle: "medium", timeStyle: "short" });
}
