<script setup lang="ts">
import { Folder, Kanban, Tag } from "@lucide/vue";
import { computed, shallowRef } from "vue";
import type { Session } from "#contracts/sessions.ts";
import BaseButton from "../../base/BaseButton.vue";
import BasePicker from "../../base/BasePicker.vue";
import EmptyState from "../../base/EmptyState.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { useAddressText } from "../../base/useAddressText.ts";
import { placeName, placePath } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import { useRequests } from "../permissions/requests.ts";
import { isInSight } from "../rail/filter.ts";
import { useSessions } from "../sessions/sessions.ts";
import PageHeader from "../shell/PageHeader.vue";
import BoardColumn from "./BoardColumn.vue";
import { type Column, columnOf } from "./columns.ts";
import SessionMonitor from "./SessionMonitor.vue";
import { useBoardLayout } from "./useBoardLayout.ts";

const sessions = useSessions();
const requests = useRequests();
const project = useAddressText("project");
const label = useAddressText("label");
const selected = useAddressText("session");
const dragged = shallowRef<Session>();

const monitored = computed(() => sessions.get(selected.value));
const listed = computed(() =>
  sessions.latestFirst
    .filter(isInSight)
    // A child's work is reviewed in its parent, unless the user has prompted it since.
    .filter(
      ({ id, parent, activity, unread }) =>
        !sessions.get(parent ?? "") || activity !== "idle" || unread || requests.asking.has(id),
    )
    .filter((session) => !project.value || session.project === project.value)
    .filter(({ labels }) => !label.value || labels.includes(label.value)),
);
const cardsIn = ({ id }: Column): Session[] =>
  listed.value.filter((session) => columnOf(session, requests.asking.has(session.id)) === id);
const layout = useBoardLayout((column) => cardsIn(column).length > 0);
const projects = computed(() => [
  { value: "", name: t("All projects") },
  ...sessions.folders.map((cwd) => ({
    value: cwd,
    name: placeName(cwd),
    description: placePath(cwd),
  })),
]);
const labels = computed(() => [
  { value: "", name: t("Any label") },
  ...sessions.labels.map((name) => ({ value: name, name })),
]);
</script>

<template>
  <PageHeader :title="t('Board')" />
  <ErrorNote v-if="sessions.error" :error="sessions.error" />
  <LoadingNote v-else-if="!sessions.loaded" />
  <EmptyState
    v-else-if="sessions.latestFirst.length === 0"
    :icon="Kanban"
    :title="t('No sessions yet')"
  >
    {{
      t("The board shows which sessions need you, which are running and which are left to review.")
    }}
    <template #action><BaseButton to="/">{{ t("Start a session") }}</BaseButton></template>
  </EmptyState>
  <div v-else class="regions" :class="{ mirrored: layout.monitorAbove }">
    <div class="board" v-bind="layout.dragMonitor.target">
      <div class="filters row wrap">
        <BasePicker
          :label="t('Project')"
          :icon="Folder"
          :value="project"
          :choices="projects"
          @pick="project = $event"
        />
        <BasePicker
          v-if="label || labels.length > 1"
          :label="t('Label')"
          :icon="Tag"
          :value="label"
          :choices="labels"
          @pick="label = $event"
        />
      </div>
      <div class="columns">
        <BoardColumn
          v-for="column in layout.columns"
          :key="column.id"
          v-model:selected="selected"
          v-model:dragged="dragged"
          :column
          :layout
          :sessions="cardsIn(column)"
        />
      </div>
    </div>
    <SessionMonitor
      v-if="monitored"
      :key="monitored.id"
      :session="monitored"
      :layout
      @close="selected = ''"
    />
  </div>
</template>

<style scoped>
.regions {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.mirrored {
  flex-direction: column-reverse;
}

.board {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 0.5rem;
  padding: 0.5rem 0.75rem 0.75rem;
  overflow-y: auto;
}

.filters {
  gap: 0.125rem;
}

.columns {
  display: grid;
  flex: 1;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 0.625rem;
}

@media (max-width: 66rem) {
  .columns {
    flex: none;
    grid-auto-flow: row;
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
}

@media (max-width: 32rem) {
  .columns {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
