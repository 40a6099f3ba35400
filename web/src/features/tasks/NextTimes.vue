<script setup lang="ts">
import { watchDebounced } from "@vueuse/core";
import { shallowRef } from "vue";
import type { BosunError } from "#contracts/errors.ts";
import type { Trigger } from "#contracts/triggers.ts";
import ErrorNote from "../../base/ErrorNote.vue";
import { host } from "../../host/calls.ts";
import { asBosunError } from "../../host/useAction.ts";
import { locale, t } from "../../language/t.ts";

const props = defineProps<{ trigger: Trigger }>();
const next = shallowRef<{ times?: string[]; error?: BosunError }>({});

async function look(): Promise<void> {
  const { trigger } = props;
  const timeZone = "zone" in trigger ? trigger.zone.trim() : undefined;
  const style = { dateStyle: "full", timeStyle: "short", timeZone } as const;
  const found = await host.call("tasks.next", { trigger }).then(
    (times) => ({ times: times.map((at) => new Date(at).toLocaleString(locale.value, style)) }),
    (error) => ({ error: asBosunError(error) }),
  );
  if (trigger === props.trigger) next.value = found;
}

void look();
watchDebounced(() => props.trigger, look, { debounce: 200 });
</script>

<template>
  <section class="next stack" aria-live="polite">
    <h2 class="small">
      {{ t("Next runs") }} <span v-if="'zone' in trigger" class="muted">{{ trigger.zone }}</span>
    </h2>
    <ErrorNote :error="next.error" />
    <ol v-if="next.times?.length" class="muted small" data-next-times>
      <li v-for="(time, index) in next.times" :key="index">{{ time }}</li>
    </ol>
    <p v-else-if="next.times" class="muted small">{{ t("That time never comes.") }}</p>
  </section>
</template>

<style scoped>
.next {
  gap: 0.25rem;
}

h2 span {
  font-weight: 400;
}

ol {
  padding: 0;
  list-style: none;
}
</style>
