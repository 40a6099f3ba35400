<script setup lang="ts">
import { computed, ref } from "vue";
import { pathOf } from "#contracts/places.ts";
import type { Worktree, WorktreeStanding } from "#contracts/worktrees.ts";
import BaseBadge from "../../base/BaseBadge.vue";
import BaseButton from "../../base/BaseButton.vue";
import CopyButton from "../../base/CopyButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { useSessions } from "../sessions/sessions.ts";
import CommandNote from "./CommandNote.vue";
import ConflictNote from "./ConflictNote.vue";
import MergeDialog from "./MergeDialog.vue";
import RemoveDialog from "./RemoveDialog.vue";
import { isIn } from "./worktrees.ts";

const { worktree, standing } = defineProps<{ worktree: Worktree; standing?: WorktreeStanding }>();
const sessions = useSessions();
const session = computed(() => sessions.latestFirst.find((each) => isIn(worktree, each)));
const isPresent = computed(() => worktree.state === "present");
const dialog = ref<"merge" | "remove">();
const restore = useAction(() => host.call("worktrees.restore", { path: worktree.path }));

const facts = computed(() => {
  if (!isPresent.value) return [t("Its work is saved as {ref}", { ref: worktree.saved ?? "" })];
  const { ahead = 0, uncommitted = 0 } = standing ?? {};
  return [
    ahead > 0 &&
      t("{count} commit ahead of {base}|{count} commits ahead of {base}", {
        count: ahead,
        base: worktree.base,
      }),
    uncommitted > 0 &&
      t("{count} uncommitted file|{count} uncommitted files", { count: uncommitted }),
    t("Ports {range}", { range: `${worktree.ports.first}–${worktree.ports.last}` }),
  ].filter(Boolean);
});
</script>

<template>
  <li class="stack">
    <div class="row wrap">
      <div class="about">
        <p class="row wrap">
          <span class="mono">{{ standing?.branch ?? worktree.branch }}</span>
          <BaseBadge v-if="!isPresent">{{ t("Removed") }}</BaseBadge>
          <BaseBadge v-else-if="standing?.missing" tone="attention">{{
            t("Its folder is gone")
          }}</BaseBadge>
        </p>
        <p class="muted small">{{ facts.join(" · ") }}</p>
        <RouterLink
          v-if="session"
          class="small"
          :to="{ name: 'session', params: { id: session.id } }"
          >{{ session.title }}</RouterLink
        >
        <RouterLink
          v-else-if="isPresent"
          class="small"
          :to="{ name: 'new', query: { cwd: worktree.cwd } }"
          >{{ t("Start a session here") }}</RouterLink
        >
      </div>
      <BaseButton
        v-if="!isPresent || standing?.missing"
        :busy="restore.busy"
        @click="restore.run()"
        >{{ t("Restore") }}</BaseButton
      >
      <template v-else>
        <CopyButton :text="pathOf(worktree.cwd)" :label="t('Copy path')" />
        <BaseButton @click="dialog = 'merge'">{{ t("Merge back…") }}</BaseButton>
      </template>
      <BaseButton v-if="isPresent" @click="dialog = 'remove'">{{ t("Remove…") }}</BaseButton>
    </div>
    <ErrorNote :error="restore.error" />
    <CommandNote v-if="dialog !== 'remove'" :worktree />
    <ConflictNote v-if="standing" :standing />
    <MergeDialog
      v-if="dialog === 'merge'"
      :worktree
      :standing
      :session
      @close="dialog = undefined"
      @remove="dialog = 'remove'"
    />
    <RemoveDialog v-if="dialog === 'remove'" :worktree @close="dialog = undefined" />
  </li>
</template>

<style scoped>
.about {
  flex: 1 1 14rem;
  min-width: 0;
  overflow-wrap: anywhere;
}
</style>
