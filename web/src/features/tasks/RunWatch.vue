<script setup lang="ts">
import { watch } from "vue";
import { useRouter } from "vue-router";
import type { Run } from "#contracts/runs.ts";
import { useCommand } from "../commands/command.ts";
import { notify } from "../notifications/desktop.ts";
import { preferences } from "../notifications/preferences.ts";
import { seen } from "../notifications/seen.ts";
import { taskCommands } from "./commands.ts";
import { useRunNews } from "./news.ts";
import { runStatuses } from "./statuses.ts";

const router = useRouter();
const news = useRunNews();
/** More at one time, as after a night's sleep, are left to the count in the rail. */
const mostAtOnce = 5;

function announce({ id, name, status, session = "" }: Run): void {
  if (!preferences.value[status === "waiting" ? "waiting" : "ended"] || seen.has(session)) return;
  notify(name, runStatuses[status].name(), id)?.addEventListener("click", () => {
    window.focus();
    void router.push(`/tasks/runs/${id}`);
  });
}

useCommand(taskCommands.open, () => router.push({ name: "tasks" }));
useCommand(taskCommands.add, () => router.push({ name: "new-task" }));
watch(
  () => (news.loaded && preferences.value.desktop ? news.all : undefined),
  (latest, earlier) => {
    if (!latest || !earlier) return;
    const before = new Map(earlier.map(({ id, status }) => [id, status]));
    latest
      .filter((run) => run.notify !== "never" && before.get(run.id) !== run.status)
      .slice(0, mostAtOnce)
      .forEach(announce);
  },
);
</script>

<template><slot /></template>
