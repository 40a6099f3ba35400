<script setup lang="ts">
import { Folder, FolderOpen, Plus } from "@lucide/vue";
import { machineOf, pathOf } from "#contracts/places.ts";
import BaseBadge from "../../base/BaseBadge.vue";
import BaseButton from "../../base/BaseButton.vue";
import { baseName, placeName, placePath } from "../../format/paths.ts";
import { t } from "../../language/t.ts";

defineProps<{ cwd: string; folded: boolean }>();
defineEmits<{ toggle: [] }>();
</script>

<template>
  <div class="project row">
    <button
      class="name row grow muted"
      :title="placePath(cwd)"
      :aria-expanded="!folded"
      @click="$emit('toggle')"
    >
      <component :is="folded ? Folder : FolderOpen" aria-hidden="true" />
      <span class="truncate">{{ baseName(pathOf(cwd)) }}</span>
      <BaseBadge v-if="machineOf(cwd)" class="machine truncate">{{ machineOf(cwd) }}</BaseBadge>
    </button>
    <BaseButton
      class="add"
      look="quiet"
      :icon="Plus"
      :label="t('New session in {project}', { project: placeName(cwd) })"
      :to="{ name: 'new', query: { cwd } }"
      :aria-current="undefined"
    />
  </div>
</template>

<style scoped>
.machine {
  max-width: 45%;
}

.project {
  padding-top: 0.375rem;
}

.name {
  height: 1.875rem;
  padding-inline: 0.5rem;
  border-radius: 0.5rem;
  font-weight: 500;
}

.name:hover {
  color: var(--text);
}

@media (hover: hover) {
  .project:not(:hover, :focus-within) .add {
    opacity: 0;
  }
}
</style>
