<script setup lang="ts">
import { computed } from "vue";
import { useRequests } from "../permissions/requests.ts";
import MachineRequestCard from "./MachineRequestCard.vue";

const { machine } = defineProps<{ machine: string }>();
const requests = useRequests();
const waiting = computed(() =>
  requests.all.filter((request) => request.kind === "machine" && request.machine === machine),
);
</script>

<template>
  <MachineRequestCard
    v-if="waiting[0]"
    :key="waiting[0].id"
    :request="waiting[0]"
    :others="waiting.length - 1"
  />
</template>
