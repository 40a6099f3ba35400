<script setup lang="ts">
import { computed, ref } from "vue";
import type { PastSession } from "#contracts/continuity.ts";
import { pathOf } from "#contracts/places.ts";
import BaseButton from "../../base/BaseButton.vue";
import { baseName } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import GroupCheck from "./GroupCheck.vue";
import ImportRow from "./ImportRow.vue";
import type { PastFolder } from "./pastFolders.ts";

const { folder } = defineProps<{ folder: PastFolder; chosen: ReadonlySet<string> }>();
const emit = defineEmits<{ choose: [sessions: PastSession[], on: boolean] }>();
const choose = (sessions: PastSession[], on: boolean): void => emit("choose", sessions, on);
const limit = ref(5);
const path = computed(() => pathOf(folder.cwd));
</script>

<template>
  <ul class="folder ruled small" :aria-label="path || t('Unknown folder')">
    <li class="heading">
      <label class="row">
        <GroupCheck :sessions="folder.sessions" :chosen @choose="choose" />
        <strong class="name truncate">{{ baseName(path) || t("Unknown folder") }}</strong>
        <span class="grow truncate muted" :title="path">{{ path }}</span>
        <span class="muted">{{ folder.sessions.length }}</span>
      </label>
    </li>
    <ImportRow v-for="session in folder.sessions.slice(0, limit)" :key="session.id" :session>
      <GroupCheck :sessions="[session]" :chosen @choose="choose" />
    </ImportRow>
    <li v-if="folder.sessions.length > limit" class="more">
      <BaseButton look="quiet" @click="limit += 100">
        {{ t("Show older sessions ({count})", { count: folder.sessions.length - limit }) }}
      </BaseButton>
    </li>
  </ul>
</template>

<style scoped>
.folder {
  overflow: hidden;
}

.heading {
  background: var(--sunken);
}

.name {
  font-weight: 600;
}

.more {
  padding-block: 0.25rem;
}
</style>
