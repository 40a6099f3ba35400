<script setup lang="ts">
import { useRouter } from "vue-router";
import type { Worktree } from "#contracts/worktrees.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { placeName } from "../../format/paths.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { usePane } from "../sessions/pane.ts";

const { worktree } = defineProps<{ worktree: Worktree }>();
const pane = usePane();
const router = useRouter();

const restore = useAction(() => host.call("worktrees.restore", { path: worktree.path }));
const leave = useAction(async () => {
  const { session: id } = await host.call("worktrees.leave", { session: pane.session.id });
  await router.push({ name: "session", params: { id } });
});
</script>

<template>
  <BaseNote>
    <div class="stack">
      <p role="status">
        {{ t("This session’s worktree is gone.") }}
        {{ worktree.saved && t("Its work was saved.") }}
      </p>
      <div class="row wrap">
        <BaseButton :busy="restore.busy" @click="restore.run()">{{
          t("Restore the worktree")
        }}</BaseButton>
        <BaseButton :busy="leave.busy" @click="leave.run()">{{
          t("Go on in {project}", { project: placeName(worktree.project) })
        }}</BaseButton>
      </div>
    </div>
  </BaseNote>
  <ErrorNote :error="restore.error ?? leave.error" />
</template>
