<script setup lang="ts">
import { computed, ref, shallowRef } from "vue";
import type { Output } from "#contracts/index.ts";
import type { Session } from "#contracts/sessions.ts";
import type { Worktree, WorktreeStanding } from "#contracts/worktrees.ts";
import { quotedData } from "#contracts/quoting.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import BaseNote from "../../base/BaseNote.vue";
import CheckField from "../../base/CheckField.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import TextField from "../../base/TextField.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import NameList from "./NameList.vue";

const props = defineProps<{ worktree: Worktree; standing?: WorktreeStanding; session?: Session }>();
const emit = defineEmits<{ close: []; remove: [] }>();

const squash = ref(false);
const message = ref(props.session?.title ?? "");
const result = shallowRef<Output<"worktrees.merge">>();
const uncommitted = computed(() => props.standing?.uncommitted ?? 0);
const needsMessage = computed(() => squash.value || uncommitted.value > 0);
const base = computed(() => ({ base: props.worktree.base }));

const merge = useAction(async () => {
  result.value = await host.call("worktrees.merge", {
    path: props.worktree.path,
    squash: squash.value,
    commit: uncommitted.value > 0,
    message: needsMessage.value ? message.value : undefined,
  });
});

const askAgent = useAction(async (session: string) => {
  const task = "Merge the local base branch into this one, resolve the conflicts, and commit.";
  const facts = [`Base branch: ${props.worktree.base}`, ...(result.value?.conflicts ?? [])];
  const prompt = `${task}\n\n${quotedData("the base, and the files in conflict", facts.join("\n"))}`;
  await host.call("sessions.prompt", { session, prompt });
  emit("close");
});
</script>

<template>
  <BaseDialog :title="t('Merge into {base}', base)" @close="$emit('close')">
    <template v-if="result?.outcome === 'conflicts'">
      <BaseNote level="warning" role="alert">
        <p>{{ t("Nothing was merged, as these files conflict with {base}:", base) }}</p>
        <NameList :names="result.conflicts" />
      </BaseNote>
      <p class="muted">
        {{ t("Merge {base} into the worktree, resolve them there, and try again.", base) }}
      </p>
      <ErrorNote :error="askAgent.error" />
      <div v-if="session">
        <BaseButton look="primary" :busy="askAgent.busy" @click="askAgent.run(session.id)">{{
          t("Ask the agent to resolve them")
        }}</BaseButton>
      </div>
      <div v-else>
        <BaseButton look="primary" :to="{ name: 'new', query: { cwd: worktree.cwd } }">
          {{ t("Start a session here") }}
        </BaseButton>
      </div>
    </template>
    <template v-else-if="result">
      <p role="status">
        {{
          result.outcome === "merged"
            ? t("Merged into {base}.", base)
            : t("{base} has all of this work already.", base)
        }}
      </p>
      <div class="row">
        <BaseButton look="primary" @click="$emit('remove')">{{
          t("Remove the worktree…")
        }}</BaseButton>
        <BaseButton @click="$emit('close')">{{ t("Keep it") }}</BaseButton>
      </div>
    </template>
    <form v-else class="stack" @submit.prevent="merge.run()">
      <p class="muted">
        {{
          t("The work of {branch} goes into your local {base}. Nothing is pushed.", {
            ...base,
            branch: standing?.branch ?? worktree.branch,
          })
        }}
      </p>
      <BaseNote v-if="uncommitted > 0">{{
        t(
          "{count} uncommitted file is committed first.|{count} uncommitted files are committed first.",
          { count: uncommitted },
        )
      }}</BaseNote>
      <CheckField v-model="squash" :label="t('Squash into one commit')" />
      <TextField
        v-if="needsMessage"
        v-model="message"
        :label="t('Commit message')"
        required
        :autofocus="!session"
      />
      <ErrorNote :error="merge.error" />
      <div>
        <BaseButton look="primary" type="submit" :busy="merge.busy">{{ t("Merge") }}</BaseButton>
      </div>
    </form>
  </BaseDialog>
</template>
