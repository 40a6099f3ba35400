<script setup lang="ts">
import type { DiffSource } from "#contracts/git.ts";
import BaseDialog from "../../../base/BaseDialog.vue";
import { host } from "../../../host/calls.ts";
import { t } from "../../../language/t.ts";
import ChangeList from "../../code/ChangeList.vue";
import { useRead } from "../../git/useRead.ts";
import ReadState from "../../inspection/ReadState.vue";

const { cwd, of } = defineProps<{ cwd: string; of: DiffSource }>();
defineEmits<{ close: [] }>();
const read = useRead(() => host.call("git.diff", { cwd, of }));
</script>

<template>
  <BaseDialog :title="t('Changes')" wide @close="$emit('close')">
    <ReadState v-slot="{ value: { files, unlisted } }" :read>
      <div v-if="files.length > 0" class="files">
        <ChangeList
          :files
          :load="({ path, from }) => host.call('git.hunks', { cwd, of, path, from })"
          :label="t('Changed files')"
        />
      </div>
      <p v-else class="muted">{{ t("No files changed") }}</p>
      <p v-if="unlisted > 0" class="muted small">
        {{
          t("{count} more file is not listed.|{count} more files are not listed.", {
            count: unlisted,
          })
        }}
      </p>
    </ReadState>
  </BaseDialog>
</template>

<style scoped>
.files {
  display: flex;
  flex-direction: column;
  height: 62dvh;
  border: var(--hairline);
  border-radius: var(--radius);
  overflow: hidden;
}
</style>
