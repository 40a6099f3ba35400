<script setup lang="ts">
import { computed, ref, shallowRef } from "vue";
import type { Risk, Worktree } from "#contracts/worktrees.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import CheckField from "../../base/CheckField.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { toastNotice } from "../../base/toasts.ts";
import { placePath } from "../../format/paths.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import CommandNote from "./CommandNote.vue";
import NameList from "./NameList.vue";

const { worktree } = defineProps<{ worktree: Worktree }>();
const emit = defineEmits<{ close: [] }>();

const titles: Record<Risk["kind"], string> = {
  uncommitted: t("Uncommitted changes"),
  untracked: t("Untracked files"),
  ignored: t("Ignored files that were made or changed there"),
  setup: t("Ignored files that appeared while the command after create ran"),
  unmerged: t("Commits that are not merged"),
  detached: t("Commits that are on no branch"),
  unfinished: t("Unfinished work, to finish or abort first"),
  repository: t("Repositories inside it, to push or move first"),
  locked: t("A lock, to lift in Git first"),
  unsavable: t("What cannot be saved"),
};

const risks = shallowRef<Risk[]>();
const discardIgnored = ref(false);
const discardSetup = ref(false);
const skipCommand = ref(false);
const has = (wanted: Risk["kind"]): boolean => !!risks.value?.some(({ kind }) => kind === wanted);
const kept = computed(() => {
  const discarded: Partial<Record<Risk["kind"], boolean>> = {
    ignored: discardIgnored.value,
    setup: discardIgnored.value || discardSetup.value,
  };
  return risks.value?.filter(({ kind }) => !discarded[kind]) ?? [];
});
const save = computed(() => kept.value.length > 0);
// Without the ignored files, what was too much to save may fit.
const isBlocked = computed(() =>
  kept.value.some(
    ({ kind, savable }) => !savable && !(kind === "unsavable" && discardIgnored.value),
  ),
);

const look = useAction(async () => {
  risks.value = await host.call("worktrees.risks", { path: worktree.path });
});
void look.run();

const remove = useAction(async () => {
  const { path, branch } = worktree;
  const flags = {
    save: save.value,
    discardIgnored: discardIgnored.value,
    discardSetup: discardSetup.value,
    skipCommand: skipCommand.value,
  };
  await host.call("worktrees.remove", { path, ...flags }).catch((error: unknown) => {
    void look.run();
    throw error;
  });
  toastNotice(t("Removed the worktree of {branch}.", { branch }), () =>
    host.call("worktrees.restore", { path }),
  );
  emit("close");
});
</script>

<template>
  <BaseDialog :title="t('Remove the worktree')" @close="$emit('close')">
    <p class="path mono muted">{{ placePath(worktree.path) }}</p>
    <ErrorNote v-if="look.error" :error="look.error" />
    <LoadingNote v-else-if="!risks">{{
      t("Looking for work that exists only there…")
    }}</LoadingNote>
    <form v-else class="stack" @submit.prevent="remove.run()">
      <p v-if="risks.length === 0">
        {{ t("Nothing exists only in this worktree, so no work is lost.") }}
      </p>
      <template v-else>
        <p v-if="!save">{{ t("This exists only there, and is deleted for good.") }}</p>
        <p v-else>
          {{
            isBlocked
              ? t("It holds work that cannot be saved, so it stays.")
              : t(
                  "This exists only there. It is saved first, and you can restore it from the list of worktrees.",
                )
          }}
        </p>
        <ul class="ruled small">
          <li v-for="{ kind, names, count } in risks" :key="kind">
            <p>{{ titles[kind] }}</p>
            <NameList class="muted" :names :count />
          </li>
        </ul>
      </template>
      <CheckField
        v-if="has('setup') && !discardIgnored"
        v-model="discardSetup"
        :label="t('Delete what appeared during that command for good, without saving it')"
      />
      <CheckField
        v-if="has('ignored')"
        v-model="discardIgnored"
        :label="t('Delete the ignored files for good, without saving them')"
      />
      <CommandNote :worktree />
      <CheckField
        v-if="worktree.command?.when === 'beforeDestroy' && worktree.command.state === 'failed'"
        v-model="skipCommand"
        :label="t('Skip that command')"
      />
      <ErrorNote :error="remove.error" />
      <div v-if="!isBlocked">
        <BaseButton look="primary" type="submit" :busy="remove.busy">{{
          save ? t("Save and remove") : t("Remove")
        }}</BaseButton>
      </div>
    </form>
  </BaseDialog>
</template>

<style scoped>
.path {
  overflow-wrap: anywhere;
}
</style>
