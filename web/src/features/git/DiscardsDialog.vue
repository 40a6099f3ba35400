<script setup lang="ts">
import { ref } from "vue";
import type { Discard } from "#contracts/git.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { baseName } from "../../format/paths.ts";
import { formatMoment } from "../../format/time.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import ReadState from "../inspection/ReadState.vue";
import { useGitFolder } from "./folder.ts";
import { useRead } from "./useRead.ts";

defineEmits<{ close: [] }>();

const { cwd } = useGitFolder();
const read = useRead(() => host.call("git.discards", { cwd }));
const tried = ref("");
const undo = useAction(async (discard: string, force?: true) => {
  tried.value = discard;
  await host.call("git.undoDiscard", { discard, force });
  await read.refresh();
});

function reasonOf({ reason }: Discard): string {
  return {
    files: t("Discarded"),
    hunk: t("One hunk discarded"),
    resolve: t("Before a side was taken"),
    abort: t("Before an abort"),
    undo: t("Before an undo"),
  }[reason];
}
</script>

<template>
  <BaseDialog :title="t('Discarded changes')" @close="$emit('close')">
    <p class="muted small">{{ t("Whatever you discard here is kept for 30 days.") }}</p>
    <ErrorNote :error="undo.error">
      <BaseButton v-if="undo.error?.code === 'conflict'" @click="undo.run(tried, true)">
        {{ t("Bring back anyway") }}
      </BaseButton>
    </ErrorNote>
    <ReadState v-slot="{ value: discards }" :read>
      <ul v-if="discards.length > 0" class="ruled">
        <li v-for="discard in discards" :key="discard.id" class="row">
          <div class="grow">
            <p class="truncate" :title="discard.paths.slice(0, 20).join('\n')">
              {{ discard.paths.slice(0, 20).map(baseName).join(", ") }}
            </p>
            <p class="muted small">{{ reasonOf(discard) }} · {{ formatMoment(discard.at) }}</p>
          </div>
          <BaseButton :busy="undo.busy && tried === discard.id" @click="undo.run(discard.id)">
            {{ t("Bring back") }}
          </BaseButton>
        </li>
      </ul>
      <p v-else>{{ t("Nothing has been discarded.") }}</p>
    </ReadState>
  </BaseDialog>
</template>
