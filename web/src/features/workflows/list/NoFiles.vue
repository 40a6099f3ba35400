<script setup lang="ts">
import { Workflow } from "@lucide/vue";
import EmptyState from "../../../base/EmptyState.vue";
import { useAddressText } from "../../../base/useAddressText.ts";
import { t } from "../../../language/t.ts";
import StarterCards from "./StarterCards.vue";

const starter = useAddressText("new");
</script>

<template>
  <EmptyState :icon="Workflow" :title="t('No workflows in this project')">
    {{ t("A workflow joins agents, commands and approvals into steps. Start from one of these.") }}
  </EmptyState>
  <StarterCards @pick="starter = $event" />
</template>
