<script setup lang="ts">
import { computed } from "vue";
import BaseButton from "../../../base/BaseButton.vue";
import BaseDialog from "../../../base/BaseDialog.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import { toastNotice } from "../../../base/toasts.ts";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";
import RunList from "../list/RunList.vue";
import VersionRow from "../list/VersionRow.vue";
import { plainText, useStudio } from "./studio.ts";

const { project } = defineProps<{ project: string }>();
const emit = defineEmits<{ close: [] }>();
const studio = useStudio();
const { all, loaded, error } = useFeed("workflows.versions");
const name = computed(() => studio.workflow?.name ?? "");
const versions = computed(() =>
  all.value
    .filter((each) => each.name === name.value)
    .sort((one, other) => other.number - one.number),
);

const restore = useAction(async (version: string) => {
  const { source, number } = await host.call("workflows.version", { version });
  studio.history.change(plainText(source));
  toastNotice(t("The editor now holds version {number}.", { number }), studio.history.undo);
  emit("close");
});
</script>

<template>
  <BaseDialog :title="t('Versions and runs')" @close="$emit('close')">
    <ErrorNote :error="error ?? restore.error" />
    <h3>{{ t("Published versions") }}</h3>
    <LoadingNote v-if="!loaded" />
    <p v-else-if="versions.length === 0" class="muted small">
      {{ t("None yet. A published version never changes, so a task can rely on it.") }}
    </p>
    <ul v-else class="ruled">
      <VersionRow v-for="version in versions" :key="version.id" :version :project>
        <BaseButton @click="restore.run(version.id)">{{ t("Restore") }}</BaseButton>
      </VersionRow>
    </ul>
    <h3>{{ t("Runs") }}</h3>
    <RunList :project :name />
  </BaseDialog>
</template>
