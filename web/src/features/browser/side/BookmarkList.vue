<script setup lang="ts">
import { ArrowDownAZ, Pencil, Plus } from "@lucide/vue";
import { computed, ref, shallowRef } from "vue";
import { inOrder } from "#contracts/browser-view.ts";
import type { Bookmark } from "#contracts/bookmarks.ts";
import BaseButton from "../../../base/BaseButton.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import { useDragOrder } from "../../../base/reorder.ts";
import ShowMore from "../../../base/ShowMore.vue";
import TextField from "../../../base/TextField.vue";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";
import { ask } from "../browsing.ts";
import BookmarkDialog from "./BookmarkDialog.vue";
import BookmarkMenu from "./BookmarkMenu.vue";
import FolderDialog from "./FolderDialog.vue";
import LinkLine from "./LinkLine.vue";

defineEmits<{ visit: [url: string] }>();
const { all, get, loaded } = useFeed("browsing.bookmarks");
const search = ref("");
const editing = shallowRef<Partial<Bookmark>>();
const renaming = ref<string>();

function byFolder(bookmarks: Bookmark[]): Map<string, Bookmark[]> {
  const folders = new Map(bookmarks.map(({ folder }) => [folder, [] as Bookmark[]]));
  for (const bookmark of bookmarks) folders.get(bookmark.folder)?.push(bookmark);
  return folders;
}

const ordered = computed(() => inOrder(all.value));
const found = computed(() =>
  ordered.value.filter(({ title, url, folder }) =>
    `${folder} ${title} ${url}`.toLowerCase().includes(search.value.toLowerCase()),
  ),
);
/** Places count what the filter hides too. */
const whole = computed(() => byFolder(ordered.value));
const placeOf = ({ id, folder }: Bookmark): number =>
  (whole.value.get(folder) ?? []).findIndex((each) => each.id === id) + 1;

const draggable = useDragOrder((id, onto) => {
  const target = get(onto);
  if (target)
    void ask("browsing.moveBookmark", { id, folder: target.folder, place: placeOf(target) });
});
</script>

<template>
  <div class="row">
    <TextField v-model="search" :label="t('Filter')" :placeholder="t('Filter')" hide-label />
    <BaseButton :icon="Plus" :label="t('Add a bookmark')" @click="editing = {}" />
  </div>
  <LoadingNote v-if="!loaded" />
  <p v-else-if="found.length === 0" class="muted">
    {{
      all.length > 0
        ? t("No bookmark matches.")
        : t("No bookmarks. The star in the toolbar adds one.")
    }}
  </p>
  <ShowMore v-slot="{ shown }" :entries="found" :step="50">
    <div v-for="[folder, rows] in byFolder(shown)" :key="folder" class="folder">
      <div class="tools row">
        <BaseButton
          v-if="rows.length > 1"
          look="quiet"
          :icon="ArrowDownAZ"
          :label="t('Sort {folder} by name', { folder: folder || t('Bookmarks') })"
          @click="ask('browsing.sortFolder', { folder })"
        />
        <BaseButton
          v-if="folder"
          look="quiet"
          :icon="Pencil"
          :label="t('Rename {folder}', { folder })"
          @click="renaming = folder"
        />
      </div>
      <details open>
        <summary class="truncate" :title="folder">{{ folder || t("Bookmarks") }}</summary>
        <ul class="ruled">
          <LinkLine
            v-for="row in rows"
            :key="row.id"
            v-bind="draggable(row.id)"
            :title="row.title"
            :detail="row.url"
            @visit="$emit('visit', row.url)"
          >
            <BookmarkMenu
              :bookmark="row"
              :place="placeOf(row)"
              :places="whole.get(folder)?.length ?? 0"
              @edit="editing = row"
            />
          </LinkLine>
        </ul>
      </details>
    </div>
  </ShowMore>
  <BookmarkDialog v-if="editing" :bookmark="editing" @close="editing = undefined" />
  <FolderDialog v-if="renaming" :folder="renaming" @close="renaming = undefined" />
</template>

<style scoped>
.folder {
  position: relative;
}

/* Over the summary, which may hold no control of its own. */
.tools {
  position: absolute;
  top: 0;
  right: 0;
  gap: 0;
}

summary {
  margin: 0 calc(2 * max(var(--target, 0px), 2.25rem)) 0.25rem 0;
  line-height: max(var(--target, 0px), 1.875rem);
  font-weight: 500;
}
</style>
