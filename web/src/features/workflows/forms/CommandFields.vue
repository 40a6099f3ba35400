<script setup lang="ts">
import { Plus, X } from "@lucide/vue";
import { computed, ref } from "vue";
import { messageOf } from "#contracts/errors.ts";
import BaseButton from "../../../base/BaseButton.vue";
import TextField from "../../../base/TextField.vue";
import { joinCommand, splitCommand } from "../../../format/commandLine.ts";
import { t } from "../../../language/t.ts";
import { freeName, renameKey } from "../source/edits.ts";
import NameField from "./NameField.vue";
import TemplateField from "./TemplateField.vue";
import { useStep } from "./useStep.ts";
import { useTyped } from "./useTyped.ts";

const { step, set } = useStep();
const objection = ref<string>();

const command = useTyped(
  () => (step.value.run?.join("") ? joinCommand(step.value.run) : ""),
  (line) => {
    try {
      // A reference is one word, with or without quotes around it.
      const quoted = line.replace(/'[^']*'|"[^"]*"|\$\{\{[^'"]*?\}\}/g, (part) =>
        part.startsWith("$") ? `'${part}'` : part,
      );
      const words = splitCommand(quoted);
      set({ run: words.length > 0 ? words : [""] });
      objection.value = undefined;
    } catch (error) {
      objection.value = messageOf(error);
    }
  },
);

const env = computed(() => step.value.env ?? {});
const names = computed(() => Object.keys(env.value));

function setVariable(name: string, value?: string): void {
  const entries = Object.entries({ ...env.value, [name]: value }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  set({ env: entries.length > 0 ? Object.fromEntries(entries) : undefined });
}
</script>

<template>
  <div data-main>
    <TextField
      v-model="command"
      class="mono"
      :label="t('Command')"
      :help="objection ?? t('A program and its arguments. There is no shell.')"
      :aria-invalid="objection !== undefined"
    />
  </div>
  <div v-for="(name, index) in names" :key="index" class="variable row">
    <NameField
      :label="t('Variable')"
      :name
      :taken="names"
      @rename="set({ env: renameKey(env, name, $event) })"
    />
    <TextField
      :model-value="env[name] ?? ''"
      :label="t('Value')"
      @update:model-value="setVariable(name, $event)"
    />
    <BaseButton
      look="quiet"
      :icon="X"
      :label="t('Remove {name}', { name })"
      @click="setVariable(name)"
    />
  </div>
  <div>
    <BaseButton :icon="Plus" @click="setVariable(freeName('NAME', names, '_'), '')">
      {{ t("Add a variable") }}
    </BaseButton>
  </div>
  <TemplateField :label="t('Standard input')" field="stdin" :rows="2" />
</template>

<style scoped>
.variable {
  align-items: end;
}
</style>
