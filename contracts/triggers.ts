import { z } from "zod";
import { timeOfDay } from "./task-limits.ts";

const zone = z.string().trim().min(1).max(100).describe("An IANA zone, such as Europe/Paris");
const time = z.string().regex(timeOfDay, "Write the time as 09:30, from 00:00 to 23:59");

/** What starts a task. Any task can also be run by hand. */
export const Trigger = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("manual") }),
  z.strictObject({ kind: z.literal("webhook") }),
  z.strictObject({
    kind: z.literal("once"),
    at: z.string().trim().max(100).describe("ISO 8601. Without an offset it is read in the zone"),
    zone,
  }),
  z.strictObject({ kind: z.literal("daily"), time, zone }),
  z.strictObject({ kind: z.literal("weekdays"), time, zone }),
  z.strictObject({
    kind: z.literal("weekly"),
    days: z.array(z.int().min(0).max(6)).min(1, "Choose a day").max(7).describe("0 is Sunday"),
    time,
    zone,
  }),
  z.strictObject({
    kind: z.literal("monthly"),
    day: z.int().min(1).max(31).describe("A shorter month runs on its last day"),
    time,
    zone,
  }),
  z.strictObject({ kind: z.literal("cron"), cron: z.string().trim().min(1).max(500), zone }),
]);
export type Trigger = z.infer<typeof Trigger>;
