<script setup lang="ts">
import { machineOf } from "#contracts/places.ts";
import { host } from "../../host/calls.ts";
import MachinePicker from "../machines/MachinePicker.vue";
import { useStart } from "../machines/start.ts";
import FolderPicker from "../projects/FolderPicker.vue";

const project = defineModel<string | undefined>();
const startOn = useStart();

async function moveTo(machine: string | undefined): Promise<void> {
  project.value = startOn(machine) ?? (await host.call("projects.browse", {})).path;
}
</script>

<template>
  <MachinePicker :model-value="machineOf(project ?? '')" @update:model-value="moveTo" />
  <FolderPicker :value="project" @pick="project = $event" />
</template>
