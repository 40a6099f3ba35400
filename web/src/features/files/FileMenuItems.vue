<script setup lang="ts">
import {
  AtSign,
  Copy,
  Download,
  ExternalLink,
  FilePlus,
  FolderPlus,
  Pencil,
  Trash2,
} from "@lucide/vue";
import { DropdownMenuSeparator } from "reka-ui";
import MenuItem from "../../base/MenuItem.vue";
import { toastError } from "../../base/toasts.ts";
import { t } from "../../language/t.ts";
import { download } from "./bytes.ts";
import { editorNames, openInOwnEditor, ownEditor } from "./ownEditor.ts";
import type { Place } from "./place.ts";
import { useFiles } from "./useFiles.ts";

const { place } = defineProps<{ place: Place; folder?: boolean }>();
const { cwd, explorer, attach, remove } = useFiles();
const copy = (): Promise<void> => navigator.clipboard.writeText(place.path).catch(toastError);
</script>

<template>
  <template v-if="folder">
    <MenuItem :icon="FilePlus" @select="explorer.dialog = { kind: 'file', path: `${place.path}/` }">
      {{ t("New file…") }}
    </MenuItem>
    <MenuItem
      :icon="FolderPlus"
      @select="explorer.dialog = { kind: 'folder', path: `${place.path}/` }"
    >
      {{ t("New folder…") }}
    </MenuItem>
    <DropdownMenuSeparator />
  </template>
  <MenuItem :icon="AtSign" @select="attach(place.path)">{{ t("Attach to the prompt") }}</MenuItem>
  <MenuItem :icon="ExternalLink" @select="openInOwnEditor(cwd, { ...place, folder })">
    {{ t("Open in {editor}", { editor: editorNames[ownEditor] }) }}
  </MenuItem>
  <MenuItem :icon="Copy" @select="copy">{{ t("Copy path") }}</MenuItem>
  <MenuItem v-if="!folder" :icon="Download" @select="download(cwd, place.path)">{{
    t("Download")
  }}</MenuItem>
  <DropdownMenuSeparator />
  <MenuItem :icon="Pencil" @select="explorer.dialog = { kind: 'rename', path: place.path }">
    {{ t("Rename or move…") }}
  </MenuItem>
  <MenuItem :icon="Trash2" @select="remove(place.path)">{{ t("Delete") }}</MenuItem>
</template>
