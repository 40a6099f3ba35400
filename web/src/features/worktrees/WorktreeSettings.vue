<script setup lang="ts">
import { Folder } from "@lucide/vue";
import { computed, ref } from "vue";
import { machineOf } from "#contracts/places.ts";
import BaseButton from "../../base/BaseButton.vue";
import BasePicker from "../../base/BasePicker.vue";
import PageSection from "../../base/PageSection.vue";
import { placeName, placePath } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import MachinePicker from "../machines/MachinePicker.vue";
import { useSessions } from "../sessions/sessions.ts";
import SettingsForm from "./SettingsForm.vue";

const all = "*";
const sessions = useSessions();
const scope = ref(all);
const machine = ref<string>();
const choices = computed(() => [
  { value: all, name: t("All projects") },
  ...sessions.folders.map((path) => ({
    value: path,
    name: placeName(path),
    description: placePath(path),
  })),
]);
</script>

<template>
  <PageSection
    :title="t('Worktrees')"
    :description="
      t('A project’s own settings come before those for all projects. An empty field inherits.')
    "
  >
    <template #actions>
      <BaseButton :to="{ name: 'worktrees' }">{{ t("Open the worktrees") }}</BaseButton>
    </template>
    <div class="row">
      <BasePicker
        :label="t('Settings for')"
        :icon="Folder"
        :value="scope"
        :choices
        @pick="scope = $event"
      />
      <MachinePicker v-if="scope === all" v-model="machine" />
    </div>
    <SettingsForm v-if="scope === all" :key="machine" :machine />
    <SettingsForm v-else :key="scope" :cwd="scope" :machine="machineOf(scope)" />
  </PageSection>
</template>
