<script setup lang="ts">
import { KeyRound } from "@lucide/vue";
import { ref } from "vue";
import type { Task } from "#contracts/tasks.ts";
import BaseButton from "../../base/BaseButton.vue";
import CommandLine from "../../base/CommandLine.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import PageSection from "../../base/PageSection.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";

const { task } = defineProps<{ task: Task }>();
const command = ref<string>();

const renew = useAction(async () => {
  const { path, secret } = await host.call("tasks.newSecret", { task: task.id });
  command.value = `curl -H "Authorization: Bearer ${secret}" --data-binary @FILE ${location.origin}${path}`;
});
</script>

<template>
  <PageSection
    :title="t('Webhook')"
    :description="t('Its secret is shown only once. A new one ends the old.')"
  >
    <template #actions>
      <BaseButton :icon="KeyRound" :busy="renew.busy" @click="renew.run">
        {{ task.hasSecret ? t("Replace the secret") : t("Make a secret") }}
      </BaseButton>
    </template>
    <CommandLine v-if="command" :command />
    <ErrorNote :error="renew.error" />
  </PageSection>
</template>
