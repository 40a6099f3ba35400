<script setup lang="ts">
import { ref, shallowRef } from "vue";
import type { AllowedProgram } from "#contracts/execution.ts";
import BaseButton from "../../base/BaseButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import TextField from "../../base/TextField.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import PathList from "./PathList.vue";

const { machine } = defineProps<{ machine?: string }>();
const allowed = shallowRef<AllowedProgram[]>();
const typed = ref("");

const exchange = useAction(
  async (change?: "exec.allow" | "exec.disallow", program: string = "") => {
    if (change) await host.call(change, { program, machine });
    if (change === "exec.allow") typed.value = "";
    allowed.value = await host.call("exec.allowed", { machine });
  },
);
void exchange.run();
</script>

<template>
  <LoadingNote v-if="!allowed && exchange.busy" />
  <p v-if="allowed?.length === 0" class="muted">{{ t("No program is allowed yet.") }}</p>
  <PathList :entries="allowed ?? []" @remove="exchange.run('exec.disallow', $event.name)" />
  <form class="row" @submit.prevent="exchange.run('exec.allow', typed.trim())">
    <TextField v-model="typed" :label="t('A program’s name or path')" required />
    <BaseButton type="submit">{{ t("Allow it") }}</BaseButton>
  </form>
  <ErrorNote :error="exchange.error" />
</template>

<style scoped>
form {
  align-items: end;
}
</style>
