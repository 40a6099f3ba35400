<script setup lang="ts">
import { computed, ref, useId } from "vue";
import type { Session } from "#contracts/sessions.ts";
import BaseButton from "../../base/BaseButton.vue";
import { t } from "../../language/t.ts";
import { setDone } from "../rail/actions.ts";
import BoardCard from "./BoardCard.vue";
import ColumnHeading from "./ColumnHeading.vue";
import type { Column } from "./columns.ts";
import type { BoardLayout } from "./useBoardLayout.ts";

const { column } = defineProps<{ column: Column; sessions: Session[]; layout: BoardLayout }>();
const selected = defineModel<string>("selected", { required: true });
const dragged = defineModel<Session>("dragged");

const pageSize = 25;
const limit = ref(pageSize);
const headingId = useId();
const accepts = computed(() => dragged.value !== undefined && column.done === !dragged.value.done);

function drop(): void {
  if (dragged.value && accepts.value) void setDone(dragged.value, !dragged.value.done);
  dragged.value = undefined;
}
</script>

<template>
  <section
    class="stack"
    :class="{ accepts }"
    :aria-labelledby="headingId"
    :data-column="column.id"
    @dragenter="accepts && $event.preventDefault()"
    @dragover="accepts && $event.preventDefault()"
    @drop.prevent="drop"
  >
    <ColumnHeading :column :count="sessions.length" :heading-id :layout />
    <p v-if="sessions.length === 0" class="none muted small">{{ column.whenEmpty?.() }}</p>
    <BoardCard
      v-for="session in sessions.slice(0, limit)"
      :key="session.id"
      :session
      :selected="session.id === selected"
      :draggable="column.done !== undefined"
      @select="selected = session.id === selected ? '' : session.id"
      @dragstart="dragged = session"
      @dragend="dragged = undefined"
    />
    <BaseButton v-if="sessions.length > limit" look="quiet" @click="limit += pageSize">
      {{ t("Show {count} more", { count: Math.min(pageSize, sessions.length - limit) }) }}
    </BaseButton>
  </section>
</template>

<style scoped>
section {
  align-content: start;
  gap: 0.375rem;
  padding: 0.375rem;
  border-radius: var(--radius);
  background: var(--sunken);
}

.accepts {
  outline: 1px dashed var(--accent);
}

.none {
  padding: 0.25rem 0.375rem;
}
</style>
