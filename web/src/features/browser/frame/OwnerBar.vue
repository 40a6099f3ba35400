<script setup lang="ts">
import { Bot, Hand } from "@lucide/vue";
import { computed, ref } from "vue";
import { person } from "#contracts/browser-view.ts";
import type { ViewTab } from "#contracts/browsing.ts";
import BaseBadge from "../../../base/BaseBadge.vue";
import BaseButton from "../../../base/BaseButton.vue";
import { t } from "../../../language/t.ts";
import { ask, useBrowsing } from "../browsing.ts";
import HandOverDialog from "./HandOverDialog.vue";

const { tab } = defineProps<{ tab: ViewTab; session?: string }>();
defineEmits<{ choose: [tab: string] }>();

const browsing = useBrowsing();
const reviewing = ref(false);
const driven = computed(() => tab.driver === person);
const status = computed(() => {
  if (tab.owner)
    return driven.value ? t("You drive. Its agent can still read it.") : t("Its agent drives.");
  if (driven.value) return t("You drive. Agents cannot see it.");
  return t("Handed to {agent}.", { agent: browsing.agentOf(tab) });
});
const drive = (by: "person" | "owner"): unknown => ask("browsing.drive", { tab: tab.id, by });
</script>

<template>
  <div class="owner row small" :class="{ agent: !driven }">
    <BaseBadge class="name truncate">{{ browsing.ownerOf(tab) }}</BaseBadge>
    <span class="grow muted" role="status">{{ status }}</span>
    <BaseButton v-if="!driven" look="primary" :icon="Hand" @click="drive('person')">
      {{ tab.owner ? t("Take over") : t("Take back") }}
    </BaseButton>
    <BaseButton v-else-if="tab.owner" :icon="Bot" @click="drive('owner')">{{
      t("Give back")
    }}</BaseButton>
    <BaseButton
      v-else
      look="quiet"
      :icon="Bot"
      :disabled="!tab.url.startsWith('http')"
      @click="reviewing = true"
    >
      {{ t("Hand over…") }}
    </BaseButton>
    <HandOverDialog
      v-if="reviewing"
      :tab="tab.id"
      :session
      @close="reviewing = false"
      @handed="$emit('choose', $event)"
    />
  </div>
</template>

<style scoped>
.owner {
  padding: 0.25rem 0.5rem;
  border-bottom: var(--hairline);
}

.agent {
  background: var(--accent-fill);
}

[role="status"] {
  max-height: 3em;
  overflow: hidden;
  overflow-wrap: anywhere;
}

.name {
  max-width: 30%;
}
</style>
