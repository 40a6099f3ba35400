<script setup lang="ts" generic="File extends Listed">
import { FileText } from "@lucide/vue";
import { useRoute } from "vue-router";
import type { FileDiff, Hunk } from "#contracts/git.ts";
import { pathOf } from "#contracts/places.ts";
import BaseButton from "../../base/BaseButton.vue";
import { relativeTo } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import ChangeList from "../code/ChangeList.vue";
import type { HunkLine } from "../code/changeRows.ts";
import type { Listed } from "../code/useChangeRows.ts";
import { fileAddress } from "../files/place.ts";
import { usePane } from "../sessions/pane.ts";
import { anchorOf } from "./comments.ts";
import { useGitFolder } from "./folder.ts";
import LineComments from "./LineComments.vue";
import { useDraft } from "./useDraft.ts";

// Changes whose files can be opened, and whose lines can be commented on.
const { root } = defineProps<{
  root: string;
  files: File[];
  unlisted: number;
  load(file: File): Promise<FileDiff>;
}>();
defineSlots<{
  group?(props: { group: File["group"] }): unknown;
  actions?(props: { file: File }): unknown;
  hunk?(props: { file: File; hunk: Hunk }): unknown;
}>();

const pane = usePane();
const route = useRoute();
const folder = useGitFolder();
const draft = useDraft();

function absolute({ path }: File): string {
  return pathOf(root).startsWith("/")
    ? `${root}/${path}`
    : `${root}\\${path.replaceAll("/", "\\")}`;
}

/** The editor keeps to the session's folder, which may lie below the root. */
function openable(file: File): string | undefined {
  const path = relativeTo(pane.session.cwd, absolute(file));
  return path === pathOf(absolute(file)) || file.change === "deleted" || file.submodule
    ? undefined
    : path;
}

function comment(file: File, line: HunkLine): void {
  void draft.open({ ...anchorOf(absolute(file), line), id: crypto.randomUUID(), text: "" });
}
</script>

<template>
  <ChangeList :files :load :folded="folder.folded" :label="t('Changed files')" @pick="comment">
    <template #group="{ group }"><slot name="group" :group /></template>
    <template #actions="{ file }">
      <BaseButton
        v-if="openable(file)"
        look="quiet"
        :icon="FileText"
        :label="t('Open {path}', { path: file.path })"
        :to="fileAddress(pane.session.id, { path: openable(file) ?? '' }, route)"
      />
      <slot name="actions" :file />
    </template>
    <template #hunk="{ file, hunk }"><slot name="hunk" :file :hunk /></template>
    <template #below="{ file, line }"
      ><LineComments :anchor="anchorOf(absolute(file), line)"
    /></template>
  </ChangeList>
  <p v-if="unlisted > 0" class="unlisted muted small">
    {{
      t("{count} more file is not listed.|{count} more files are not listed.", { count: unlisted })
    }}
  </p>
</template>

<style scoped>
.unlisted {
  padding: 0.5rem 0.75rem;
}
</style>
