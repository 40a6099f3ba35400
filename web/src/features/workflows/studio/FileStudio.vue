<script setup lang="ts">
import { CalendarClock, Ellipsis, History, Play, Tag, Undo2 } from "@lucide/vue";
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import type { WorkflowVersion } from "#contracts/workflows.ts";
import BaseButton from "../../../base/BaseButton.vue";
import BaseMenu from "../../../base/BaseMenu.vue";
import MenuItem from "../../../base/MenuItem.vue";
import { toastNotice } from "../../../base/toasts.ts";
import { baseName } from "../../../format/paths.ts";
import { host } from "../../../host/calls.ts";
import { t } from "../../../language/t.ts";
import { runCommand, useCommand } from "../../commands/command.ts";
import DocumentNotes from "../../editor/DocumentNotes.vue";
import { unstored } from "../../editor/drafts.ts";
import type { Document } from "../../editor/useDocument.ts";
import { fileCommands } from "../../files/commands.ts";
import PageHeader from "../../shell/PageHeader.vue";
import { scheduleAddress } from "../addresses.ts";
import { workflowCommands as commands } from "../commands.ts";
import PageTrail from "../PageTrail.vue";
import RunDialog from "../runs/RunDialog.vue";
import HistoryDialog from "./HistoryDialog.vue";
import { provideStudio } from "./studio.ts";
import Workbench from "./Workbench.vue";

const { project, path, file } = defineProps<{ project: string; path: string; file: Document }>();
const router = useRouter();
const studio = provideStudio({
  text: () => file.text ?? "",
  saved: () => file.disk?.text,
  edit: file.edit,
});
const title = computed(() => String(studio.workflow?.name || baseName(path)));
const dialog = ref<"run" | "debug" | "history">();

/** Saves first, so that no version holds a text that the project has never seen. */
async function publish(): Promise<WorkflowVersion | undefined> {
  const source = studio.text;
  if (!file.conflict) await file.save();
  if (file.conflict || file.error) return undefined;
  const version = await host.call("workflows.publish", { source });
  toastNotice(t("Published as version {number}.", { number: version.number }));
  return version;
}

async function schedule(): Promise<void> {
  const version = await publish();
  if (version) await router.push(scheduleAddress(version, project));
}

/** Says why not, which a button that is merely grey would not. */
function ifSound(act: () => unknown): () => unknown {
  return () => {
    const [problem] = studio.problems;
    if (!problem) return act();
    studio.select(problem.step);
    return toastNotice(
      t("First mend line {line}: {message}", { line: problem.line, message: problem.message }),
    );
  };
}

useCommand(fileCommands.save, () => file.conflict || file.save());
useCommand(
  commands.run,
  ifSound(() => (dialog.value = "run")),
);
useCommand(
  commands.debug,
  ifSound(() => (dialog.value = "debug")),
  () => studio.step !== undefined,
);
useCommand(commands.publish, ifSound(publish));
useCommand(commands.schedule, ifSound(schedule));
useCommand(commands.history, () => (dialog.value = "history"));
const menu = [
  [commands.publish, Tag],
  [commands.schedule, CalendarClock],
  [commands.history, History],
] as const;
</script>

<template>
  <PageHeader :title>
    <PageTrail :title :project>
      <span class="file roomy truncate muted small" :title="path">{{ baseName(path) }}</span>
    </PageTrail>
    <BaseButton
      v-if="file.unsaved && !file.conflict"
      :busy="file.saving"
      :data-kept="unstored.size === 0"
      @click="file.save()"
    >
      {{ t("Save") }}
    </BaseButton>
    <BaseButton class="roomy" :icon="Tag" @click="runCommand(commands.publish.id)">
      {{ t("Publish") }}
    </BaseButton>
    <BaseButton look="primary" :icon="Play" @click="runCommand(commands.run.id)">
      {{ t("Run…") }}
    </BaseButton>
    <BaseMenu align="end">
      <template #trigger><BaseButton look="quiet" :icon="Ellipsis" :label="t('More')" /></template>
      <MenuItem
        v-for="[command, icon] in menu"
        :key="command.id"
        :icon
        @select="runCommand(command.id)"
      >
        {{ command.title() }}
      </MenuItem>
      <MenuItem :icon="Undo2" :disabled="!file.unsaved" @select="file.discard">
        {{ t("Discard changes") }}
      </MenuItem>
    </BaseMenu>
  </PageHeader>
  <div class="notes stack">
    <DocumentNotes :file />
  </div>
  <Workbench :path :compare-with="file.conflict ? file.disk?.text : undefined" />
  <HistoryDialog v-if="dialog === 'history'" :project @close="dialog = undefined" />
  <RunDialog
    v-else-if="dialog && studio.workflow"
    :project
    :workflow="studio.workflow"
    :what="{ source: studio.text, file: path }"
    :debug="dialog === 'debug' ? studio.step : undefined"
    @close="dialog = undefined"
  />
</template>

<style scoped>
.notes:has(*) {
  padding: 0.75rem;
  border-bottom: var(--hairline);
}

.file {
  max-width: 15vw;
}

@media (max-width: 40rem) {
  .roomy {
    display: none;
  }
}
</style>
