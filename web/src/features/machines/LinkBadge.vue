<script setup lang="ts">
import { computed } from "vue";
import BaseBadge from "../../base/BaseBadge.vue";
import { t } from "../../language/t.ts";
import { useLinks } from "./machines.ts";

const { machine } = defineProps<{ machine: string }>();
const links = useLinks();

const looks = {
  up: { name: () => t("Connected"), tone: "success" },
  connecting: { name: () => t("Connecting…"), tone: undefined },
  down: { name: () => t("Link down"), tone: "attention" },
  unused: { name: () => t("Not connected"), tone: undefined },
} as const;
const look = computed(() => looks[links.get(machine)?.state ?? "unused"]);
</script>

<template>
  <BaseBadge :tone="look.tone">{{ look.name() }}</BaseBadge>
</template>
