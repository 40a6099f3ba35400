import type { Command } from "commander";
import type { TaskRow } from "#contracts/tasks.ts";
import { wholeNumber } from "../arguments.ts";
import { UsageError } from "../failure.ts";
import { connect } from "../host/connect.ts";
import { print } from "../output.ts";
import { addEditingCommands, describeWebhook, newWebhook } from "../tasks/editing.ts";
import { addRunCommands } from "../tasks/runs.ts";
import { describeRows, describeTask, shownRow, shownTask } from "../tasks/text.ts";
import { addTransferCommands } from "../tasks/transfer.ts";
import { type TriggerOptions, triggerOf, withScheduleOptions } from "../tasks/triggers.ts";

type Filters = Partial<Record<"attention" | "scheduled" | "paused", true>>;
type NextOptions = TriggerOptions & { from?: string; count: number };

export function addTaskCommands(program: Command): void {
  const tasks = program.command("tasks").description("run prompts and workflows unattended");
  const onTask = (name: string, description: string): Command =>
    tasks.command(name).description(description).argument("<task>", "its id or its name");

  tasks
    .command("list", { isDefault: true })
    .description("list tasks, with their next and last runs")
    .option("--attention", "only those that need it")
    .option("--scheduled", "only those that have a next time")
    .option("--paused", "only those that are paused")
    .action(async ({ attention, scheduled, paused }: Filters, command: Command) => {
      const fits = (row: TaskRow): boolean =>
        (!attention || row.attention > 0 || row.request !== undefined) &&
        (!scheduled || row.dueAt !== undefined) &&
        (!paused || row.paused);
      const rows = (await connect().call("tasks.list", {})).filter(fits);
      print(command, rows.map(shownRow), () => describeRows(rows));
    });

  addEditingCommands(tasks);

  onTask("show", "show a task's definition").action(
    async (task: string, _options, command: Command) => {
      const found = await connect().call("tasks.get", { task });
      print(command, shownTask(found), () => describeTask(found));
    },
  );

  for (const [name, paused, description] of [
    ["pause", true, "keep a task from starting by itself"],
    ["resume", false, "let a paused task start again, from its next time"],
  ] as const) {
    onTask(name, description).action(async (task: string, _options, command: Command) => {
      const now = await connect().call("tasks.pause", { task, paused });
      print(command, shownTask(now), () => `${paused ? "Paused" : "Resumed"} ${now.id}.`);
    });
  }

  onTask("duplicate", "make a paused copy, and print its id").action(
    async (task: string, _options, command: Command) => {
      const copy = await connect().call("tasks.duplicate", { task });
      print(command, shownTask(copy), () => copy.id);
    },
  );

  onTask("delete", "delete a task and cancel its open runs; their work stays").action(
    async (task: string, _options, command: Command) => {
      await connect().call("tasks.delete", { task });
      print(command, { task }, () => `Deleted ${task}.`);
    },
  );

  onTask("secret", "replace the secret of a task's webhook, and print the new one").action(
    async (task: string, _options, command: Command) =>
      print(command, await newWebhook(connect(), task), describeWebhook),
  );

  withScheduleOptions(tasks.command("next"))
    .description("print the next times of a task or a schedule, in UTC")
    .argument("[task]")
    .option("--from <time>", "after this; default: now")
    .option("--count <number>", "how many", wholeNumber(1, 10_000), 5)
    .action(async (task: string | undefined, options: NextOptions, command: Command) => {
      const saved = task ? (await connect().call("tasks.get", { task })).definition : undefined;
      const trigger = triggerOf(options, saved?.trigger) ?? saved?.trigger;
      if (!trigger) throw new UsageError("Name a task, or give a schedule such as `--cron`.");
      // It needs no host.
      const { preview } = await import("#runtime/schedules/schedule.ts");
      const times = preview(trigger, options.count, options.from);
      print(command, times, () => times.join("\n") || "It has no more times.");
    });

  addRunCommands(tasks);
  addTransferCommands(tasks);
}
