import type { Command } from "commander";
import { timeOfDay } from "#contracts/task-limits.ts";
import type { Trigger } from "#contracts/triggers.ts";
import { UsageError } from "../failure.ts";

export interface TriggerOptions {
  cron?: string;
  at?: string;
  daily?: string;
  weekdays?: string;
  weekly?: string;
  monthly?: string;
  webhook?: true;
  manual?: true;
  tz?: string;
}

const kinds = [
  "cron",
  "at",
  "daily",
  "weekdays",
  "weekly",
  "monthly",
  "webhook",
  "manual",
] as const;
const dayNames = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export function withScheduleOptions(command: Command): Command {
  return command
    .option("--cron <line>", 'such as "30 9 * * 1-5"')
    .option("--at <time>", "once, such as 2030-01-31T09:00")
    .option("--daily <time>", "such as 09:00")
    .option("--weekdays <time>", "Monday to Friday")
    .option("--weekly <days@time>", "such as mon,thu@09:00")
    .option("--monthly <day@time>", "such as 31@09:00; a shorter month runs on its last day")
    .option("--tz <zone>", "an IANA zone; default: this computer's");
}

/** Undefined if the options say nothing of it. `before` lends its zone, and takes a new one. */
export function triggerOf(options: TriggerOptions, before?: Trigger): Trigger | undefined {
  const [kind, other] = kinds.filter((each) => options[each] !== undefined);
  if (other) throw new UsageError(`Give --${kind} or --${other}, not both.`);
  const zoned = before && "zone" in before ? before : undefined;
  const zone = options.tz ?? zoned?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (options.tz !== undefined && kind === undefined && !zoned)
    throw new UsageError("--tz needs a schedule.", "Add one, such as `--daily 09:00` or `--cron`.");
  if (kind === undefined) return zoned && { ...zoned, zone };
  if (kind === "webhook" || kind === "manual") return { kind };
  const text = options[kind] ?? "";
  if (kind === "cron") return { kind, cron: text, zone };
  if (kind === "at") return { kind: "once", at: text, zone };
  if (kind === "daily" || kind === "weekdays") return { kind, time: timeOf(text), zone };
  const [when = "", time] = text.split("@");
  if (!time || (kind === "monthly" && !/^(0?[1-9]|[12]\d|3[01])$/.test(when)))
    throw new UsageError(`Write --${kind} as ${kind === "weekly" ? "mon,thu" : "15"}@09:00.`);
  if (kind === "monthly") return { kind, day: Number(when), time: timeOf(time), zone };
  return { kind, days: [...new Set(when.split(",").map(dayOf))], time: timeOf(time), zone };
}

function timeOf(text: string): string {
  if (timeOfDay.test(text)) return text.padStart(5, "0");
  throw new UsageError(`${text} is not a time of day.`, "Write it as 09:30, from 00:00 to 23:59.");
}

function dayOf(text: string): number {
  const start = text.trim().toLowerCase();
  const day = dayNames.findIndex((name) => start[1] && name.toLowerCase().startsWith(start));
  if (day < 0) throw new UsageError(`${text} is not a day of the week.`, "Write it as mon or tue.");
  return day;
}

export function describeTrigger(trigger: Trigger): string {
  if (trigger.kind === "manual" || trigger.kind === "webhook") return trigger.kind;
  if (trigger.kind === "once") return `once at ${trigger.at}`;
  if (trigger.kind === "cron") return `${trigger.cron} (${trigger.zone})`;
  const at = `at ${trigger.time} (${trigger.zone})`;
  if (trigger.kind === "monthly") return `monthly on day ${trigger.day} ${at}`;
  if (trigger.kind !== "weekly") return `${trigger.kind} ${at}`;
  return `${trigger.days.map((day) => dayNames[day]?.slice(0, 3)).join(", ")} ${at}`;
}
