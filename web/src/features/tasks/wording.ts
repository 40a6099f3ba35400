import { machineOf, pathOf } from "#contracts/places.ts";
import type { Trigger } from "#contracts/triggers.ts";
import { formatTimeOfDay } from "../../format/time.ts";
import { locale, t } from "../../language/t.ts";

export const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Sunday is 0. */
export function dayName(day: number): string {
  const aSunday = Date.UTC(2023, 0, 1 + day);
  return new Date(aSunday).toLocaleDateString(locale.value, { weekday: "short", timeZone: "UTC" });
}

function scheduleOf(trigger: Trigger): string {
  switch (trigger.kind) {
    case "manual":
      return t("Only by hand");
    case "webhook":
      return t("From a webhook");
    case "once": {
      const time = trigger.at.replace("T", " ").replace(/(?<= )\d\d:\d\d$/, formatTimeOfDay);
      return t("Once, at {time}", { time });
    }
    case "daily":
      return t("Daily at {time}", { time: formatTimeOfDay(trigger.time) });
    case "weekdays":
      return t("Weekdays at {time}", { time: formatTimeOfDay(trigger.time) });
    case "weekly":
      return t("{days} at {time}", {
        days: trigger.days.map(dayName).join(", "),
        time: formatTimeOfDay(trigger.time),
      });
    case "monthly":
      return t("Monthly on day {day} at {time}", {
        day: trigger.day,
        time: formatTimeOfDay(trigger.time),
      });
    case "cron":
      return t("Cron: {line}", { line: trigger.cron });
  }
}

/** Names the zone only where it is not this browser's. */
export function describeTrigger(trigger: Trigger): string {
  const foreign = "zone" in trigger && trigger.zone !== localZone;
  return scheduleOf(trigger) + (foreign ? ` (${trigger.zone})` : "");
}

export function describePlace(place: string, pool?: string): string {
  const machine = pool ?? machineOf(place);
  return machine ? t("{folder} on {machine}", { folder: pathOf(place), machine }) : place;
}
