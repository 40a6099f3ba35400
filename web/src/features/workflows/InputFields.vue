<script setup lang="ts">
import { watchEffect } from "vue";
import type { InputValue, Workflow, WorkflowInput } from "#contracts/workflow-format.ts";
import { useAgentsOn } from "../agents/agents.ts";
import InputField from "./forms/InputField.vue";

// The values for a workflow's inputs. Those that have a default, or an obvious first choice, are filled in.
const { inputs = {}, machine } = defineProps<{ inputs: Workflow["inputs"]; machine?: string }>();
const values = defineModel<Record<string, InputValue>>({ required: true });
const agents = useAgentsOn(() => machine);

function suggestionFor({ type, choices, default: usual }: WorkflowInput): InputValue | undefined {
  return (
    usual ?? (type === "agent" ? agents.usable[0]?.id : type === "boolean" ? false : choices?.[0])
  );
}

watchEffect(() => {
  const missing = Object.entries(inputs).flatMap(([name, input]) => {
    const suggestion = Object.hasOwn(values.value, name) ? undefined : suggestionFor(input);
    return suggestion === undefined ? [] : [[name, suggestion]];
  });
  if (missing.length > 0) values.value = { ...values.value, ...Object.fromEntries(missing) };
});
</script>

<template>
  <InputField
    v-for="(input, name) in inputs"
    :key="name"
    :model-value="values[name]"
    :label="name"
    :input
    :machine
    @update:model-value="values = { ...values, [name]: $event ?? '' }"
  />
</template>
