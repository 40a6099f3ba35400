<script setup lang="ts">
import {
  computed,
  defineAsyncComponent,
  nextTick,
  provide,
  reactive,
  toRef,
  useTemplateRef,
  watch,
} from "vue";
import type { Session } from "#contracts/sessions.ts";
import BaseButton from "../../base/BaseButton.vue";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import { useAgents } from "../agents/agents.ts";
import { plugged } from "../feature.ts";
import { useSeen } from "../notifications/seen.ts";
import PanelFrame from "../panels/PanelFrame.vue";
import PanelsMenu from "../panels/PanelsMenu.vue";
import { type Docks, useDocks } from "../panels/useDocks.ts";
import PermissionCard from "../permissions/PermissionCard.vue";
import { useRequests } from "../permissions/requests.ts";
import { useSideBySide } from "../tabs/sideBySide.ts";
import SessionTimeline from "../timeline/SessionTimeline.vue";
import ActivityLine from "./ActivityLine.vue";
import { type Pane, paneKey } from "./pane.ts";
import PromptQueue from "./PromptQueue.vue";
import SessionComposer from "./SessionComposer.vue";
import SessionHeader from "./SessionHeader.vue";
import { usePaneLinks } from "./usePaneLinks.ts";
import { useStage } from "./useStage.ts";

// One instance shows one session for its whole life.
const props = defineProps<{ session: Session }>();
const { id } = props.session;

const agents = useAgents();
const requests = useRequests();
const panes = useSideBySide();
const stage = useStage(id);
const details = useFeed("sessions.detail", id);
const frame = useTemplateRef("frame");
const timeline = useTemplateRef("timeline");
const composer = useTemplateRef("composer");
const docks: Docks = useDocks(() => panes.shown[0] === id && !frame.value?.cramped);

const detail = computed(() => details.get(id));
const agentName = computed(() => agents.get(props.session.agent)?.name ?? props.session.agent);
const open = computed(() => requests.openIn(id).filter(({ kind }) => kind === "permission"));

/** Where a panel has taken the conversation's place, it first makes way. */
function inConversation(act: () => unknown): void {
  if (frame.value?.covered) docks.close("right");
  void nextTick(act);
}

const pane: Pane = reactive({
  session: toRef(props, "session"),
  detail,
  agentName,
  focused: computed(() => panes.focused === id),
  reveal: (position: number) =>
    inConversation(() => {
      void stage.close();
      return timeline.value?.reveal(position);
    }),
  insert: (text: string) => inConversation(() => composer.value?.insert(text)),
  focusComposer: () => inConversation(() => composer.value?.focus()),
  openPanel: docks.open,
  closePanel: docks.closePanel,
});

provide(paneKey, pane);
usePaneLinks(pane);
useSeen(pane, () => !frame.value?.covered && !stage.content);
watch(
  () => stage.address,
  (address) => address && frame.value?.covered && docks.close("right"),
);

watch(
  () => panes.caretMoves,
  () => pane.focused && composer.value?.focus(),
  { flush: "post" },
);
</script>

<script lang="ts">
const WaitNote = defineAsyncComponent(() => import("./waiting/WaitNote.vue"));
const docked = plugged("dock").map((load) => defineAsyncComponent(load));
</script>

<template>
  <SessionHeader>
    <BaseButton
      v-if="frame?.covered && session.activity === 'waiting'"
      look="primary"
      @click="pane.focusComposer"
      >{{ t("Needs you") }}</BaseButton
    >
    <PanelsMenu :docks />
  </SessionHeader>
  <PanelFrame ref="frame" :docks>
    <div class="above">
      <div class="above" :class="{ behind: stage.content }">
        <SessionTimeline ref="timeline" :session>
          <ActivityLine :session :heard-at="detail?.heardAt" :agent-name />
        </SessionTimeline>
      </div>
      <div v-if="stage.content" class="stage"><component :is="stage.content" /></div>
    </div>
    <div class="dock column stack">
      <p class="visually-hidden" role="status">
        {{ open[0] && t("Permission needed: {summary}", { summary: open[0].summary }) }}
      </p>
      <WaitNote v-if="session.waitsFor" :session />
      <PermissionCard
        v-if="open[0]"
        :key="open[0].id"
        :request="open[0]"
        :others="open.length - 1"
        :agent="agentName"
        :cwd="session.cwd"
        @answered="composer?.focus()"
      />
      <!-- What these follow is on the session's machine, which a pool gives it later. -->
      <component :is="part" v-for="(part, index) in docked" :key="`${index} ${session.cwd}`" />
      <PromptQueue v-if="detail?.queue.length" :session="session.id" :queue="detail.queue" />
      <SessionComposer
        ref="composer"
        :session
        :options="detail?.options ?? []"
        :agent-name
        @sent="timeline?.showLatest()"
      />
    </div>
  </PanelFrame>
</template>

<style scoped>
.above,
.stage {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.behind {
  visibility: hidden;
}

.stage {
  position: absolute;
  inset: 0 0 0.625rem;
  border-bottom: var(--hairline);
  background: var(--page);
}

.dock {
  flex: none;
  gap: 0.625rem;
  padding-bottom: min(var(--gutter), 1rem);
}
</style>
