<script setup lang="ts">
import { Globe } from "@lucide/vue";
import { computedAsync } from "@vueuse/core";
import { computed, ref, useTemplateRef, watch } from "vue";
import { person } from "#contracts/browser-view.ts";
import type { Input } from "#contracts/index.ts";
import BaseButton from "../../../base/BaseButton.vue";
import EmptyState from "../../../base/EmptyState.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import HintText from "../../../base/HintText.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import { host, patientHost } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import { ask, useBrowsing } from "../browsing.ts";
import type { Shortcut } from "../live/keyboard.ts";
import LiveView from "../live/LiveView.vue";
import PageDialog from "../live/PageDialog.vue";
import UnlockForm from "../lock/UnlockForm.vue";
import SidePanel from "../side/SidePanel.vue";
import OwnerBar from "./OwnerBar.vue";
import PinnedBookmarks from "./PinnedBookmarks.vue";
import TabList from "./TabList.vue";
import ToolBar from "./ToolBar.vue";

/** Beside a session, it leaves out the tabs of other agents. */
const { session } = defineProps<{ session?: string }>();
const chosen = defineModel<string>("chosen", { required: true });
const side = defineModel<string>("side", { required: true });

const browsing = useBrowsing();
const toolBar = useTemplateRef("toolBar");
const live = useTemplateRef("live");
const devTools = ref(false);
const news = ref(0);
const status = computedAsync(() => patientHost.call("browser.status", {}));

const tabs = computed(() =>
  browsing.tabs.filter(({ owner }) => !session || !owner || owner.session === session),
);
const tab = computed(
  () =>
    tabs.value.find(({ id }) => id === chosen.value) ??
    tabs.value.findLast((each) => session && browsing.sessionOf(each) === session) ??
    tabs.value.at(-1),
);
const driven = computed(() => tab.value?.driver === person);

const open = useAction(async (input: Input<"browsing.open">) => {
  chosen.value = (await host.call("browsing.open", input)).id;
  if (!input.url) toolBar.value?.focus();
});

function visit(url: string): void {
  if (tab.value && driven.value) void ask("browsing.go", { tab: tab.value.id, to: { url } });
  else void open.run({ url });
  live.value?.focus();
}

function onShortcut(to: Shortcut): void {
  if (to === "address") toolBar.value?.focus();
  else if (tab.value) void ask("browsing.go", { tab: tab.value.id, to });
}

// A tab that the page in view has just opened comes to the front, as in any browser.
watch(tabs, (now, before) => {
  const added = now.filter(({ id }) => !before.some((each) => each.id === id));
  const inView = document.activeElement?.closest(".stage");
  if (added.length === 1 && added[0]?.driver === person && inView) chosen.value = added[0].id;
});
watch([() => tab.value?.id, driven], () => (devTools.value = false));
</script>

<template>
  <div class="frame">
    <ErrorNote v-if="browsing.error" :error="browsing.error" />
    <LoadingNote v-else-if="!browsing.loaded || !browsing.state" />
    <EmptyState
      v-else-if="status?.problem && !tab"
      :icon="Globe"
      :title="t('No browser is installed')"
    >
      <HintText :text="status.problem" />
      <template #action>
        <BaseButton to="/settings/browsing">{{ t("Browser settings") }}</BaseButton>
      </template>
    </EmptyState>
    <template v-else>
      <TabList
        :tabs
        :shown="tab?.id"
        :busy="open.busy"
        @choose="chosen = $event"
        @open="open.run"
      />
      <ToolBar ref="toolBar" v-model:side="side" v-model:dev-tools="devTools" :tab @visit="visit" />
      <PinnedBookmarks @visit="visit" />
      <ErrorNote :error="open.error" />
      <div class="body">
        <div class="pages">
          <UnlockForm v-if="browsing.locked" :class="{ alone: !tab }" />
          <template v-if="tab">
            <OwnerBar :tab :session @choose="chosen = $event" />
            <ErrorNote
              v-if="tab.failure"
              :error="{ message: t('The page did not load: {reason}.', { reason: tab.failure }) }"
            />
            <div class="page">
              <LiveView
                ref="live"
                :key="tab.id"
                :tab="tab.id"
                :driven
                @news="news++"
                @shortcut="onShortcut"
              />
              <PageDialog
                v-if="tab.dialog && driven"
                :key="JSON.stringify(tab.dialog)"
                :tab
                :dialog="tab.dialog"
              />
            </div>
            <LiveView
              v-if="devTools && driven"
              :key="tab.id"
              class="tools"
              :tab="tab.id"
              driven
              dev-tools
              @shortcut="onShortcut"
            />
          </template>
          <EmptyState
            v-else-if="!browsing.locked"
            :icon="Globe"
            :title="t('Enter an address to open a page')"
          >
            {{ t("Agents cannot see your tabs. Theirs appear here as they browse.") }}
          </EmptyState>
        </div>
        <SidePanel v-if="side" v-model="side" :tab :session :news @visit="visit" />
      </div>
    </template>
  </div>
</template>

<style scoped>
.frame,
.pages,
.page,
.body {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}

.frame {
  height: 100%;
  container: browser / inline-size;
}

.body {
  flex-direction: row;
  border-top: var(--hairline);
}

.tools {
  border-top: var(--hairline);
}

.alone {
  margin: auto;
}

@container browser (max-width: 46rem) {
  .body {
    flex-direction: column;
  }
}
</style>
