<script setup lang="ts">
import { CalendarClock } from "@lucide/vue";
import type { WorkflowVersion } from "#contracts/workflows.ts";
import BaseButton from "../../../base/BaseButton.vue";
import { formatMoment } from "../../../format/time.ts";
import { t } from "../../../language/t.ts";
import { scheduleAddress, versionAddress } from "../addresses.ts";
import ListRow from "./ListRow.vue";

defineProps<{ version: WorkflowVersion; project?: string }>();
</script>

<template>
  <ListRow
    :to="versionAddress(version.id, project)"
    :title="version.name"
    :facts="[
      t('Version {number}', { number: version.number }),
      t('{count} step|{count} steps', { count: version.steps }),
      formatMoment(version.createdAt),
    ]"
  >
    <slot />
    <BaseButton
      look="quiet"
      :icon="CalendarClock"
      :label="t('Schedule as a task…')"
      :to="scheduleAddress(version, project)"
    />
  </ListRow>
</template>
