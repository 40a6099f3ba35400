<script setup lang="ts">
import { Pencil, Plus, Trash2 } from "@lucide/vue";
import { computed, ref, shallowRef } from "vue";
import type { Bookmark } from "#contracts/browsing.ts";
import BaseButton from "../../../base/BaseButton.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import TextField from "../../../base/TextField.vue";
import { toastNotice } from "../../../base/toasts.ts";
import { host } from "../../../host/calls.ts";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";
import { ask } from "../browsing.ts";
import BookmarkDialog from "./BookmarkDialog.vue";
import LinkLine from "./LinkLine.vue";

const shownRows = 500;

defineEmits<{ visit: [url: string] }>();
const { all, loaded } = useFeed("browsing.bookmarks");
const search = ref("");
const editing = shallowRef<Partial<Bookmark>>();
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

const found = computed(() =>
  all.value
    .filter(({ title, url, folder }) =>
      `${folder} ${title} ${url}`.toLowerCase().includes(search.value.toLowerCase()),
    )
    .sort((one, other) => byName(one.folder, other.folder) || byName(one.title, other.title)),
);
const folders = computed(() => {
  const shown = found.value.slice(0, shownRows);
  const names = new Set(shown.map(({ folder }) => folder));
  return [...names].map((name) => ({ name, rows: shown.filter(({ folder }) => folder === name) }));
});

async function remove(bookmark: Bookmark): Promise<void> {
  if (await ask("browsing.removeBookmark", { id: bookmark.id }))
    toastNotice(t("Bookmark removed"), () => host.call("browsing.bookmark", bookmark));
}
</script>

<template>
  <div class="row">
    <TextField v-model="search" :label="t('Filter')" :placeholder="t('Filter')" hide-label />
    <BaseButton :icon="Plus" :label="t('Add a bookmark')" @click="editing = {}" />
  </div>
  <LoadingNote v-if="!loaded" />
  <p v-else-if="found.length === 0" class="muted">
    {{ t("No bookmarks. The star in the toolbar adds one.") }}
  </p>
  <details v-for="{ name, rows } in folders" :key="name" open>
    <summary>{{ name || t("Bookmarks") }}</summary>
    <ul class="ruled">
      <LinkLine
        v-for="row in rows"
        :key="row.id"
        :title="row.title"
        :detail="row.url"
        @visit="$emit('visit', row.url)"
      >
        <BaseButton
          look="quiet"
          :icon="Pencil"
          :label="t('Edit {name}', { name: row.title })"
          @click="editing = row"
        />
        <BaseButton
          look="quiet"
          :icon="Trash2"
          :label="t('Remove {name}', { name: row.title })"
          @click="remove(row)"
        />
      </LinkLine>
    </ul>
  </details>
  <p v-if="found.length > shownRows" class="muted">{{ t("There are more. Narrow the search.") }}</p>
  <BookmarkDialog v-if="editing" :bookmark="editing" @close="editing = undefined" />
</template>

<style scoped>
summary {
  margin-bottom: 0.25rem;
  font-weight: 500;
}
</style>
