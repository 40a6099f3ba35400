<script setup lang="ts">
import { computed } from "vue";
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { useLinks } from "./machines.ts";

const { machine } = defineProps<{ machine: string }>();
const links = useLinks();
// It stays while the link is tried again, so the note does not flicker.
const reason = computed(() => links.get(machine)?.reason);
const retry = useAction(() => host.call("links.connect", { machine }));
</script>

<template>
  <BaseNote v-if="reason" level="warning" class="link-down" role="status">
    <p>{{ t("The link to {machine} is down.", { machine }) }} {{ reason }}</p>
    <BaseButton :busy="retry.busy" @click="retry.run()">{{ t("Reconnect now") }}</BaseButton>
  </BaseNote>
</template>

<style scoped>
.link-down {
  padding: 0.625rem;
  border-bottom: var(--hairline);
}

p {
  margin-bottom: 0.375rem;
}
</style>
