<script setup lang="ts">
import { computed, ref } from "vue";
import { moveFocus } from "../../base/arrowKeys.ts";
import BaseDialog from "../../base/BaseDialog.vue";
import TextField from "../../base/TextField.vue";
import { placeName } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import { isSendKey } from "../composer/sendKey.ts";
import { sessionsNamed } from "../find/sessionsNamed.ts";
import { useSessions } from "../sessions/sessions.ts";
import StatusDot from "../sessions/StatusDot.vue";
import { useSideBySide } from "./sideBySide.ts";

const emit = defineEmits<{ close: [] }>();

const mostListed = 12;
const sessions = useSessions();
const panes = useSideBySide();
const text = ref("");

const listed = computed(() =>
  sessionsNamed(sessions.latestFirst, text.value)
    .filter(({ id }) => !panes.shown.includes(id))
    .slice(0, mostListed),
);

function choose(id: string): void {
  emit("close");
  void panes.add(id);
}

function chooseFirst(event: KeyboardEvent): void {
  if (!isSendKey(event) || !listed.value[0]) return;
  event.preventDefault();
  choose(listed.value[0].id);
}
</script>

<template>
  <BaseDialog :title="t('Open a session beside')" @close="$emit('close')">
    <div class="stack" @keydown="moveFocus($event, 'input, button')">
      <TextField
        v-model="text"
        :label="t('Title, label or project')"
        :placeholder="t('Title, label or project')"
        hide-label
        autofocus
        @keydown="chooseFirst"
      />
      <div v-if="listed.length > 0">
        <button v-for="session in listed" :key="session.id" class="row" @click="choose(session.id)">
          <StatusDot :session />
          <span class="grow truncate">{{ session.title }}</span>
          <span class="project truncate muted small">{{ placeName(session.project) }}</span>
        </button>
      </div>
      <p v-else class="muted small" role="status">{{ t("There is no other session to show.") }}</p>
    </div>
  </BaseDialog>
</template>

<style scoped>
button.row {
  width: 100%;
  height: 2.125rem;
  padding-inline: 0.5rem;
  border-radius: 0.5rem;
}

button.row:hover {
  background: var(--fill);
}

.project {
  max-width: 35%;
}
</style>
