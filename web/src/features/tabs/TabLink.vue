<script setup lang="ts">
import { Columns2, SquarePen, X } from "@lucide/vue";
import { computed, useTemplateRef, watchPostEffect } from "vue";
import { useLink } from "vue-router";
import { placeName } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import { useSessions } from "../sessions/sessions.ts";
import StatusDot from "../sessions/StatusDot.vue";
import { addressOf, type Tab } from "./tab.ts";

const { tab, current } = defineProps<{ tab: Tab; current: boolean }>();
defineEmits<{ close: [] }>();

const sessions = useSessions();
const item = useTemplateRef("item");
const { href, navigate } = useLink({ to: computed(() => addressOf(tab)) });

const session = computed(() => sessions.get(tab.id));
const title = computed(() => {
  if (tab.kind === "session") return session.value?.title ?? t("Session");
  const { cwd } = tab.query;
  return typeof cwd === "string"
    ? t("New in {project}", { project: placeName(cwd) })
    : t("New session");
});

watchPostEffect(() => {
  if (current) item.value?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
</script>

<template>
  <li
    ref="item"
    :class="{ current }"
    @mousedown.middle.prevent
    @auxclick.middle.prevent="$emit('close')"
  >
    <a
      class="row grow"
      :href
      :title
      :aria-current="current ? 'page' : undefined"
      draggable="false"
      @click="navigate"
    >
      <StatusDot v-if="session" :session />
      <SquarePen v-else-if="tab.kind === 'new'" aria-hidden="true" />
      <span class="truncate" :class="{ unread: session?.unread }">{{ title }}</span>
      <Columns2 v-if="tab.query.beside?.length" aria-hidden="true" />
    </a>
    <button :aria-label="t('Close tab: {title}', { title })" @click="$emit('close')">
      <X aria-hidden="true" />
    </button>
  </li>
</template>

<style scoped>
li {
  display: flex;
  align-items: center;
  width: 12rem;
  min-width: 8rem;
  height: 2.25rem;
  padding-right: 0.25rem;
  border-right: var(--hairline);
  color: var(--muted);
}

li:hover,
.current,
.unread {
  color: var(--text);
}

.current {
  background: var(--page);
}

.unread {
  font-weight: 600;
}

a {
  gap: 0.375rem;
  height: 100%;
  padding-left: 0.625rem;
  color: inherit;
  outline-offset: -2px;
  text-decoration: none;
}

button {
  display: grid;
  flex: none;
  place-items: center;
  width: 1.5rem;
  height: 1.5rem;
  border-radius: var(--radius-small);
  color: var(--muted);
}

button:hover {
  background: var(--fill-strong);
}

.lucide {
  width: 0.875rem;
}

@media (hover: hover) {
  li:not(.current, :hover, :focus-within) button {
    opacity: 0;
  }
}
</style>
