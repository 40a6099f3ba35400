<script setup lang="ts">
import { computed } from "vue";
import type { Session } from "#contracts/sessions.ts";
import { useClock } from "../../format/clock.ts";
import { t } from "../../language/t.ts";
import StatusDot from "./StatusDot.vue";

const props = defineProps<{ session: Session; heardAt: number | undefined; agentName: string }>();
const now = useClock();

const words = computed(() => {
  const { activity, waitsFor } = props.session;
  if (waitsFor || activity === "idle" || activity === "waiting") return undefined;
  if (activity === "stopping") return t("Stopping…");
  if (activity === "starting") return t("Starting {agent}…", { agent: props.agentName });
  const minutes = Math.floor((now.value - (props.heardAt ?? now.value)) / 60_000);
  return minutes >= 1
    ? t("Working, but quiet for {count} minute|Working, but quiet for {count} minutes", {
        count: minutes,
      })
    : t("Working…");
});
</script>

<template>
  <p class="activity row muted small" role="status">
    <template v-if="words"><StatusDot :session aria-hidden="true" />{{ words }}</template>
  </p>
</template>

<style scoped>
.activity {
  height: 1.75rem;
}
</style>
