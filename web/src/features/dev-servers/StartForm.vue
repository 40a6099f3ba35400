<script setup lang="ts">
import { MonitorPlay, Play } from "@lucide/vue";
import { computed, ref, shallowRef } from "vue";
import type { Recipe } from "#contracts/previews.ts";
import BaseButton from "../../base/BaseButton.vue";
import BasePicker from "../../base/BasePicker.vue";
import EmptyState from "../../base/EmptyState.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import TextField from "../../base/TextField.vue";
import { joinCommand, splitCommand } from "../../format/commandLine.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { useCommand } from "../commands/command.ts";
import { revealHidden } from "../permissions/revealHidden.ts";
import { usePane } from "../sessions/pane.ts";
import { previewCommands } from "./commands.ts";

const other = "other";
const { id: session, cwd } = usePane().session;
const recipes = shallowRef<Recipe[]>([]);
const chosen = ref(other);
const line = ref("");
const folder = ref("");

const recipe = computed(() => recipes.value.find(({ id }) => id === chosen.value));
const choices = computed(() => [
  ...recipes.value.map(({ id, command, folder: where }) => ({
    value: id,
    name: (joinCommand(command) || t("Static files")) + (where === "." ? "" : ` · ${where}`),
  })),
  { value: other, name: t("Another command or folder") },
]);

const detect = useAction(async () => {
  recipes.value = await host.call("preview.detect", { cwd });
  chosen.value = recipes.value[0]?.id ?? other;
});
void detect.run();

const start = useAction(async () => {
  const words = recipe.value ? [] : splitCommand(line.value);
  const own = { command: words.length > 0 ? words : undefined, folder: folder.value.trim() || "." };
  const choice = recipe.value ? { recipe: recipe.value.id } : own;
  await host.call("preview.start", { session, wait: 0, ...choice });
});
useCommand(previewCommands.start, start.run, () => !detect.busy);
</script>

<template>
  <LoadingNote v-if="detect.busy" />
  <EmptyState v-else :icon="MonitorPlay" :title="t('No preview is running')">
    {{
      recipes.length > 0
        ? t("Run this project’s app and see it here as it changes.")
        : t("No dev server or index.html was found. Give the command that starts it.")
    }}
    <template #action>
      <form class="stack" @submit.prevent="start.run()">
        <BasePicker
          v-if="recipes.length > 0"
          :label="t('What to run')"
          :value="chosen"
          :choices
          @pick="chosen = $event"
        />
        <code v-if="recipe?.script" class="muted small">{{ revealHidden(recipe.script) }}</code>
        <div v-if="!recipe" class="fields stack">
          <TextField
            v-model="line"
            :label="t('Command')"
            :help="t('Leave it empty to serve the folder’s files.')"
          />
          <TextField v-model="folder" :label="t('Folder')" placeholder="." />
        </div>
        <ErrorNote :error="start.error ?? detect.error" class="fields" />
        <BaseButton type="submit" look="primary" :icon="Play" :busy="start.busy">
          {{ t("Start the preview") }}
        </BaseButton>
      </form>
    </template>
  </EmptyState>
</template>

<style scoped>
form {
  align-items: center;
  justify-items: center;
}

code {
  overflow-wrap: anywhere;
}

.fields {
  text-align: start;
}
</style>
