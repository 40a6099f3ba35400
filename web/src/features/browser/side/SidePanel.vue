<script setup lang="ts">
import { computed, useTemplateRef, watchPostEffect } from "vue";
import type { ViewTab } from "#contracts/browsing.ts";
import BaseButton from "../../../base/BaseButton.vue";
import { lazily } from "../../../base/lazily.ts";
import { t } from "../../../language/t.ts";
import AttemptList from "../../recordings/AttemptList.vue";
import TaughtList from "../../recordings/TaughtList.vue";
import { useBrowsing } from "../browsing.ts";
import ActionList from "./ActionList.vue";
import BookmarkList from "./BookmarkList.vue";
import DownloadList from "./DownloadList.vue";
import HistoryList from "./HistoryList.vue";
import PageFacts from "./PageFacts.vue";

const SessionPane = lazily(() => import("../../sessions/SessionPane.vue"));

/** `session` is the one whose panel this is, and whose chat is therefore in view already. */
const { tab, session } = defineProps<{
  tab: ViewTab | undefined;
  session?: string;
  news: number;
}>();
defineEmits<{ visit: [url: string] }>();
const side = defineModel<string>({ required: true });

const browsing = useBrowsing();
const about = computed(() => session ?? (tab && browsing.sessionOf(tab)));
const sections = computed(() => ({
  ...(!session && { chat: t("Chat") }),
  actions: t("Actions"),
  attempts: t("Recorded attempts"),
  console: t("Console"),
  network: t("Network"),
  errors: t("Errors"),
  trust: t("Trust"),
  bookmarks: t("Bookmarks"),
  history: t("History"),
  downloads: t("Downloads"),
}));
const isPersonal = computed(() => /^(bookmarks|history|downloads)$/.test(side.value));

const strip = useTemplateRef("strip");
watchPostEffect(() => {
  const chosen = strip.value?.children[Object.keys(sections.value).indexOf(side.value)];
  chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
</script>

<template>
  <section class="side" :aria-label="t('Beside the page')">
    <div ref="strip" class="sections row wrap">
      <BaseButton
        v-for="(name, id) in sections"
        :key="id"
        look="quiet"
        :aria-pressed="id === side"
        @click="side = id"
      >
        {{ name }}
      </BaseButton>
    </div>
    <div v-if="side === 'chat' && about" class="chat"><SessionPane :id="about" :key="about" /></div>
    <div v-else class="content stack small" tabindex="0">
      <p v-if="side === 'chat'" class="muted">
        {{ t("When an agent has the tab, its chat is here.") }}
      </p>
      <ActionList
        v-else-if="side === 'actions'"
        :owner="about ?? tab?.owner?.id"
        :with-requests="!session"
      />
      <AttemptList v-else-if="side === 'attempts'" :session="about" />
      <p v-else-if="isPersonal && browsing.locked" class="muted">{{ t("Unlock to see this.") }}</p>
      <template v-else-if="side === 'bookmarks'">
        <BookmarkList @visit="$emit('visit', $event)" />
        <RouterLink to="/recordings">{{ t("Taught workflows") }}</RouterLink>
        <TaughtList />
      </template>
      <HistoryList
        v-else-if="side === 'history'"
        :shown="`${tab?.url} ${tab?.loading}`"
        @visit="$emit('visit', $event)"
      />
      <DownloadList v-else-if="side === 'downloads'" />
      <PageFacts v-else-if="tab" :key="tab.id" :tab :side :news />
      <p v-else class="muted">{{ t("Enter an address to open a page") }}</p>
    </div>
  </section>
</template>

<style scoped>
.side,
.chat {
  display: flex;
  flex-direction: column;
  min-height: 0;
}

.side {
  flex: 0 0 clamp(21rem, 34%, 32rem);
  min-width: 0;
  border-left: var(--hairline);
}

.chat {
  position: relative;
  flex: 1;
}

.sections {
  gap: 0;
  padding: 0.25rem;
  border-bottom: var(--hairline);
}

.sections [aria-pressed="true"] {
  background: var(--fill-strong);
  color: var(--text);
}

/* One line that scrolls, as at this size they would leave no room below. */
@media (pointer: coarse) {
  .sections {
    flex: none;
    flex-wrap: nowrap;
    overflow-x: auto;
    scroll-padding-inline: 2rem;
  }
}

.content {
  padding: 0.75rem;
  overflow: hidden auto;
  overflow-wrap: anywhere;
}

@container browser (max-width: 46rem) {
  .side {
    flex-basis: 55%;
    border-top: var(--hairline);
    border-left: 0;
  }
}
</style>
