import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nextTimes, preview, scheduleOf } from "./schedule.ts";
import { grace, settle } from "./settle.ts";

const minute = 60_000;
const day = 86_400_000;
const seeded = { seed: 7, numRuns: 400 };

const next = (trigger, from, count) =>
  nextTimes(scheduleOf(trigger), Date.parse(from), count).map((at) =>
    new Date(at).toISOString().slice(0, 16),
  );

// Each is a day on which that zone's clocks change, but for the last two.
const changes = [
  ["America/New_York", "2027-03-14"],
  ["America/New_York", "2027-11-07"],
  ["Europe/Berlin", "2024-03-31"],
  ["Europe/London", "2027-10-31"],
  ["Australia/Lord_Howe", "2027-04-04"],
  ["Australia/Lord_Howe", "2027-10-03"],
  ["America/Santiago", "2024-04-07"],
  ["America/Santiago", "2024-09-08"],
  ["America/Nuuk", "2024-03-31"],
  ["America/Havana", "2024-11-03"],
  ["Antarctica/Troll", "2027-10-31"],
  ["Pacific/Chatham", "2027-09-26"],
  ["Pacific/Apia", "2011-12-30"],
  ["Asia/Kathmandu", "2028-02-29"],
  ["UTC", "2027-02-28"],
];

/** What a wall clock shows at each quarter of an hour around that day. It shares no code with the product. */
function readClock(zone, date) {
  const format = new Intl.DateTimeFormat("sv-SE", {
    timeZone: zone,
    dateStyle: "short",
    timeStyle: "short",
  });
  return Array.from({ length: 6 * 96 }, (_, index) => {
    const at = Date.parse(date) - 3 * day + index * 15 * minute;
    return { at, shown: Date.parse(`${format.format(at).replace(" ", "T")}Z`) };
  });
}
const clocks = changes.map(([zone, date]) => ({ zone, ticks: readClock(zone, date) }));

/** Watches the clock, and fires whenever it shows, or has just jumped over, a wanted time that is new. */
function watch(ticks, wanted, hourly) {
  const fired = [];
  let furthest = ticks[0].shown;
  for (const { at, shown } of ticks.slice(1)) {
    const passed = hourly ? [shown] : [];
    for (; !hourly && furthest < shown;) passed.push((furthest += 15 * minute));
    if (passed.some((time) => wanted(new Date(time)))) fired.push(at);
  }
  return fired;
}

const quarters = [0, 15, 30, 45];
const hours = fc.oneof(fc.constantFrom(0, 1, 2, 3, 23), fc.integer({ min: 0, max: 23 }));
const some = (each) => fc.uniqueArray(each, { minLength: 1, maxLength: 4 });
const weekday = fc.integer({ min: 0, max: 6 });

const pickers = fc
  .record({
    kind: fc.constantFrom("daily", "weekdays", "weekly", "monthly"),
    hour: hours,
    minutes: fc.constantFrom(...quarters),
    days: some(weekday),
    day: fc.constantFrom(1, 3, 4, 7, 14, 28, 29, 30, 31),
  })
  .map(({ kind, hour, minutes, days, day: wanted }) => ({
    trigger: { kind, days, day: wanted, time: `${hour}:${String(minutes).padStart(2, "0")}` },
    hourly: false,
    wanted(date) {
      const last = new Date(
        Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0),
      ).getUTCDate();
      const onDay = {
        daily: true,
        weekdays: date.getUTCDay() % 6 !== 0,
        weekly: days.includes(date.getUTCDay()),
        monthly: date.getUTCDate() === Math.min(wanted, last),
      };
      return onDay[kind] && date.getUTCHours() === hour && date.getUTCMinutes() === minutes;
    },
  }));

const lines = fc
  .tuple(
    some(fc.constantFrom(...quarters)),
    fc.option(some(hours), { freq: 2 }),
    fc.option(some(weekday), { freq: 2 }),
  )
  .map(([minutes, inHours, days]) => ({
    trigger: { kind: "cron", cron: `${minutes} ${inHours ?? "*"} * * ${days ?? "*"}` },
    hourly: inHours === null,
    wanted: (date) =>
      minutes.includes(date.getUTCMinutes()) &&
      (inHours?.includes(date.getUTCHours()) ?? true) &&
      (days?.includes(date.getUTCDay()) ?? true),
  }));

test("from any moment around a clock change, the times are those of someone watching the clock", () => {
  const start = fc.integer({ min: 0, max: 4 * day });
  const property = fc.property(
    fc.constantFrom(...clocks),
    fc.oneof(pickers, lines),
    start,
    ({ zone, ticks }, { trigger, wanted, hourly }, offset) => {
      const schedule = scheduleOf({ ...trigger, zone });
      const [from, end] = [ticks[0].at + offset, ticks.at(-1).at];
      const expected = watch(ticks, wanted, hourly).filter((at) => at > from);
      const found = [];
      for (let at = schedule(from); at <= end; at = schedule(at)) found.push(at);
      expect(found).toEqual(expected);
    },
  );
  fc.assert(property, seeded);
});

describe("a time of day", () => {
  const daily = (time, zone) => ({ kind: "daily", time, zone });

  test("that vanishes fires at the jump", () => {
    expect(next(daily("02:30", "America/New_York"), "2027-03-14T00:00Z", 2)).toEqual([
      "2027-03-14T07:00",
      "2027-03-15T06:30",
    ]);
    expect(next(daily("02:15", "Australia/Lord_Howe"), "2027-10-02T00:00Z", 2)).toEqual([
      "2027-10-02T15:30",
      "2027-10-03T15:15",
    ]);
  });

  test("that repeats fires the first time only, even when asked between the two", () => {
    const trigger = daily("01:30", "America/New_York");
    expect(next(trigger, "2027-11-07T00:00Z", 2)).toEqual(["2027-11-07T05:30", "2027-11-08T06:30"]);
    expect(next(trigger, "2027-11-07T06:10Z", 1)).toEqual(["2027-11-08T06:30"]);
  });
});

test.for([
  ["5/20 0 * * *", ["01T00:05", "01T00:25", "01T00:45"]],
  ["0 9 * January Monday-Tuesday", ["04T09:00", "05T09:00", "11T09:00"]],
  ["0 9 13 * fri", ["01T09:00", "08T09:00", "13T09:00"]],
])("the cron line %s", ([cron, times]) => {
  const found = next({ kind: "cron", cron, zone: "UTC" }, "2027-01-01", 3);
  expect(found).toEqual(times.map((time) => `2027-01-${time}`));
});

test("the 31st is the last day of a shorter month", () => {
  const trigger = { kind: "monthly", day: 31, time: "09:00", zone: "UTC" };
  const days = next(trigger, "2028-01-31T09:00Z", 3).map((time) => time.slice(5, 10));
  expect(days).toEqual(["02-29", "03-31", "04-30"]);
});

test.for([
  ["2030-06-01T09:00", "2030-06-01T07:00"],
  ["2030-06-01 09:00:00.000z", "2030-06-01T09:00"],
  ["2030-06-01T09:00+0530", "2030-06-01T03:30"],
  ["2030-06-01T09:00-03", "2030-06-01T12:00"],
])("once at %s in Paris is %s, and never again", ([at, utc]) => {
  expect(next({ kind: "once", at, zone: "Europe/Paris" }, "2030-01-01", 5)).toEqual([utc]);
});

test.for([
  [{ kind: "cron", cron: "61 * * * *", zone: "UTC" }, "is not a cron line"],
  [{ kind: "cron", cron: "* * *", zone: "UTC" }, "is not a cron line"],
  [{ kind: "cron", cron: "2030-01-01T09:00", zone: "UTC" }, "is not a cron line"],
  [{ kind: "daily", time: "09:00", zone: "Mars/Olympus" }, "no time zone Mars/Olympus"],
  [{ kind: "once", at: "2030-02-30T09:00", zone: "UTC" }, "is not a date and time"],
  [{ kind: "once", at: "01/02/2030", zone: "UTC" }, "is not a date and time"],
])("%j is refused", ([trigger, why]) => {
  expect(() => next(trigger, "2027-01-01", 1)).toThrow(why);
});

test("a cron line for a date that never comes is refused", () => {
  expect(() => preview({ kind: "cron", cron: "0 0 30 2 *", zone: "UTC" }, 1)).toThrow(
    "never comes",
  );
});

test("after any gap, each time that passed is either started or counted as missed", () => {
  const rules = fc.constantFrom("latest", "skip");
  const gaps = fc.oneof(fc.nat(3 * minute), fc.nat(day));
  const property = fc.property(fc.constantFrom(1, 5, 30), gaps, rules, (every, gap, rule) => {
    const schedule = scheduleOf({ kind: "cron", cron: `*/${every} * * * *`, zone: "UTC" });
    const due = Date.parse("2027-01-01");
    const passed = Math.floor(gap / (every * minute)) + 1;
    const latest = due + (passed - 1) * every * minute;
    const starts = rule === "latest" || due + gap - latest <= grace;

    const { start, missed, next: coming } = settle(schedule, due, due + gap, rule);
    expect(start).toBe(starts ? latest : undefined);
    expect(coming).toBe(latest + every * minute);
    const unstarted = passed - Number(starts);
    expect([missed?.count ?? 0, missed?.more ?? false]).toEqual([
      Math.min(unstarted, 25),
      unstarted > 25,
    ]);
  });
  fc.assert(property, seeded);
});
