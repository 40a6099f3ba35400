<script setup lang="ts">
import { Maximize, Minus, Plus } from "@lucide/vue";
import BaseButton from "../../../base/BaseButton.vue";
import { t } from "../../../language/t.ts";
import type { Viewport } from "./useViewport.ts";

defineProps<{ viewport: Viewport }>();
</script>

<template>
  <div class="zoom">
    <BaseButton look="quiet" :icon="Minus" :label="t('Zoom out')" @click="viewport.zoomBy(0.8)" />
    <BaseButton look="quiet" :icon="Maximize" :label="t('Show every step')" @click="viewport.fit" />
    <BaseButton look="quiet" :icon="Plus" :label="t('Zoom in')" @click="viewport.zoomBy(1.25)" />
  </div>
</template>

<style scoped>
.zoom {
  position: absolute;
  right: 0.75rem;
  bottom: 0.75rem;
  display: flex;
  border: var(--hairline);
  border-radius: var(--radius);
  background: var(--raised);
  box-shadow: var(--shadow);
}
</style>
