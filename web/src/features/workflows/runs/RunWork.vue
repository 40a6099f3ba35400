<script setup lang="ts">
import { FileDiff, FolderInput } from "@lucide/vue";
import { computed, ref } from "vue";
import type { WorkflowRun } from "#contracts/workflows.ts";
import BaseButton from "../../../base/BaseButton.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import { lazily } from "../../../base/lazily.ts";
import { toastNotice } from "../../../base/toasts.ts";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import { useWorktrees } from "../../worktrees/worktrees.ts";
import ConflictList from "./ConflictList.vue";
import RunWorktree from "./RunWorktree.vue";
import { hasEnded } from "./statuses.ts";

const ChangesDialog = lazily(() => import("./ChangesDialog.vue"));

const { run, work } = defineProps<{ run: WorkflowRun; work: NonNullable<WorkflowRun["work"]> }>();
const worktrees = useWorktrees();
const worktree = computed(() => worktrees.all.findLast(({ path }) => path === work.worktree));
const reviewing = ref(false);

const apply = useAction(async () => {
  const { changed } = await host.call("workflows.apply", { run: run.id });
  toastNotice(
    t("Wrote {count} file into your folder.|Wrote {count} files into your folder.", {
      count: changed,
    }),
  );
});
</script>

<template>
  <section class="stack">
    <h2>{{ t("Its work") }}</h2>
    <p class="muted small">
      {{ work.account }}
      <template v-if="work.worktree">{{ t("Nothing is merged until you say so.") }}</template>
      <template v-if="work.changed === 0">{{ " " + t("No files changed") }}</template>
    </p>
    <ConflictList v-if="work.conflicts?.length" :files="work.conflicts" :cwd="work.cwd" />
    <div v-if="work.changed && work.commit" class="row wrap">
      <BaseButton look="primary" :icon="FileDiff" @click="reviewing = true">
        {{ t("Review {count} file|Review {count} files", { count: work.changed }) }}
      </BaseButton>
      <BaseButton
        v-if="run.status === 'completed' && work.worktree"
        :icon="FolderInput"
        :busy="apply.busy"
        @click="apply.run()"
      >
        {{ t("Write into my folder") }}
      </BaseButton>
    </div>
    <ErrorNote :error="apply.error" />
    <!-- Merging a copy back would not reach the folder. -->
    <RunWorktree v-if="worktree && hasEnded(run) && !work.copy" :worktree />
    <p v-else class="mono muted">{{ work.branch }}</p>
    <ChangesDialog
      v-if="reviewing && work.commit"
      :cwd="work.copy ?? run.project"
      :of="{ kind: 'commit', commit: work.commit, since: work.base }"
      @close="reviewing = false"
    />
  </section>
</template>
