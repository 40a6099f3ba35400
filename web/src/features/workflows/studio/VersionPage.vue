<script setup lang="ts">
import { CalendarClock, Play } from "@lucide/vue";
import { ref } from "vue";
import { useRouter } from "vue-router";
import BaseBadge from "../../../base/BaseBadge.vue";
import BaseButton from "../../../base/BaseButton.vue";
import { host } from "../../../host/calls.ts";
import { t } from "../../../language/t.ts";
import { useCommand } from "../../commands/command.ts";
import { useRead } from "../../git/useRead.ts";
import ReadState from "../../inspection/ReadState.vue";
import PageHeader from "../../shell/PageHeader.vue";
import { scheduleAddress } from "../addresses.ts";
import { workflowCommands } from "../commands.ts";
import PageTrail from "../PageTrail.vue";
import RunDialog from "../runs/RunDialog.vue";
import { useProject } from "../useProject.ts";
import { plainText, provideStudio } from "./studio.ts";
import Workbench from "./Workbench.vue";

const { id } = defineProps<{ id: string }>();
const router = useRouter();
const project = useProject();
const read = useRead(() => host.call("workflows.version", { version: id }));
const running = ref(false);
provideStudio({ text: () => plainText(read.value?.source ?? "") });

const schedule = (): unknown =>
  read.value && router.push(scheduleAddress(read.value, project.value));
useCommand(workflowCommands.run, () => (running.value = true));
useCommand(workflowCommands.schedule, schedule);
</script>

<template>
  <PageHeader :title="read.value?.name ?? id">
    <PageTrail :title="read.value?.name ?? id" :project>
      <BaseBadge v-if="read.value">{{
        t("Version {number}", { number: read.value.number })
      }}</BaseBadge>
    </PageTrail>
    <template v-if="read.value">
      <BaseButton :icon="CalendarClock" :label="t('Schedule as a task…')" @click="schedule" />
      <BaseButton look="primary" :icon="Play" @click="running = true">{{ t("Run…") }}</BaseButton>
    </template>
  </PageHeader>
  <ReadState v-slot="{ value: version }" :read>
    <Workbench :path="`${version.name}.yaml`" />
    <RunDialog
      v-if="running"
      :project
      :workflow="version.workflow"
      :what="{ version: version.id }"
      @close="running = false"
    />
  </ReadState>
</template>
