<script setup lang="ts">
import { computed, ref, watch } from "vue";
import { StepId } from "#contracts/workflow-format.ts";
import TextField from "../../../base/TextField.vue";
import { t } from "../../../language/t.ts";

// A name changes on Enter or on leaving the field, as each half-typed one would change references.
const props = defineProps<{ label: string; name: string; taken: string[]; hideLabel?: boolean }>();
const emit = defineEmits<{ rename: [name: string] }>();

const typed = ref(props.name);
watch(
  () => props.name,
  (name) => (typed.value = name),
);
const wanted = computed(() => typed.value.trim());
const objection = computed(() => {
  if (wanted.value === props.name) return undefined;
  if (props.taken.includes(wanted.value)) return t("That name is taken.");
  return StepId.safeParse(wanted.value).success ? undefined : t("Use letters, digits, - and _.");
});

function commit(): void {
  if (wanted.value !== props.name && !objection.value) emit("rename", wanted.value);
}
</script>

<template>
  <TextField
    v-model="typed"
    :label
    :hide-label
    :help="objection"
    :aria-invalid="objection !== undefined"
    maxlength="64"
    data-name
    @change="commit"
  />
</template>
