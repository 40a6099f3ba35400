<script setup lang="ts">
import { shallowRef } from "vue";
import type { Pinned, Taught } from "#contracts/taught.ts";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import InputValues from "./InputValues.vue";

// The part of a task's form that is about the taught workflow that it replays.
const pinned = defineModel<Pinned>({ required: true });
const taught = shallowRef<Taught>();
const load = useAction(async () => {
  taught.value = await host.call("taught.get", { taught: pinned.value.taught });
});
void load.run();
</script>

<template>
  <ErrorNote :error="load.error" />
  <template v-if="taught">
    <p class="small">
      <RouterLink :to="`/recordings/taught/${taught.id}`">
        {{ t("Replays a taught workflow, with no model") }}
      </RouterLink>
    </p>
    <BaseNote v-if="taught.digest !== pinned.digest" level="warning">
      {{ t("It has been edited since. Open it as a new task.") }}
    </BaseNote>
    <InputValues
      :model-value="pinned.inputs"
      :inputs="taught.inputs"
      @update:model-value="pinned = { ...pinned, inputs: $event }"
    />
  </template>
</template>
