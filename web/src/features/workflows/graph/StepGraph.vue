<script setup lang="ts">
import { Unlink } from "@lucide/vue";
import { computed, nextTick, onMounted, ref, shallowRef, useTemplateRef, watch } from "vue";
import BaseButton from "../../../base/BaseButton.vue";
import { t } from "../../../language/t.ts";
import GraphLines from "./GraphLines.vue";
import type { GraphStep, Tone } from "./graphStep.ts";
import { type Edge, type Point, curve, layOut, moved, neighbourOf, nodeSize } from "./layout.ts";
import StepNode from "./StepNode.vue";
import { useViewport } from "./useViewport.ts";
import { useWiring } from "./useWiring.ts";
import ZoomButtons from "./ZoomButtons.vue";

const props = defineProps<{
  steps: GraphStep[];
  selected?: string;
  /** Kept in view while no step is selected. */
  watched?: string;
  editable?: boolean;
}>();
const emit = defineEmits<{
  select: [id: string | undefined];
  /** Connects two steps, or parts them if they are connected. */
  toggle: [from: string, to: string];
  remove: [id: string];
  rename: [id: string];
}>();

const scroller = useTemplateRef("scroller");
const canvas = useTemplateRef("canvas");
// As text, so that typing in a prompt lays nothing out again.
const shape = computed(() => JSON.stringify(props.steps.map(({ id, needs }) => [id, needs])));
const layout = computed(() => layOut(JSON.parse(shape.value)));
// A step that looks as before keeps its object, and so is not drawn again.
const byId = computed<Map<string, GraphStep>>((before) => {
  const kept = props.steps.map((step) => {
    const old = before?.get(step.id);
    return old && JSON.stringify(old) === JSON.stringify(step) ? old : step;
  });
  const isAsBefore =
    before?.size === kept.length && kept.every((step) => step === before.get(step.id));
  return isAsBefore ? before : new Map(kept.map((step) => [step.id, step]));
});
const viewport = useViewport(scroller, layout);
const wiring = useWiring(
  canvas,
  () => viewport.zoom,
  (from, to) => emit("toggle", from, to),
);

const picked = shallowRef<Edge>();
const focused = ref<string>();
const tabStop = computed(
  () =>
    [focused.value, props.selected, props.watched].find((id) => id && byId.value.has(id)) ??
    props.steps[0]?.id,
);

const loose = computed(() => {
  const corner = layout.value.corners.get(wiring.from ?? "");
  if (!corner || !wiring.pointer) return undefined;
  return curve([moved(corner, nodeSize.width / 2, nodeSize.height), wiring.pointer]);
});

function toneOf(edge: Edge): Tone | "chosen" | undefined {
  const [from, to] = [edge.from, edge.to].map((id) => byId.value.get(id)?.mark?.tone);
  if (!props.editable) return from === "skipped" ? from : to;
  const isChosen = picked.value
    ? edge === picked.value
    : [edge.from, edge.to].includes(props.selected ?? "");
  return isChosen ? "chosen" : undefined;
}

const at = ({ x, y }: Point = { x: 0, y: 0 }): string => `translate: ${x}px ${y}px`;

function nodeOf(id = ""): HTMLElement | null | undefined {
  return canvas.value?.querySelector<HTMLElement>(`[data-step="${CSS.escape(id)}"]`);
}

async function focus(id = tabStop.value): Promise<void> {
  await nextTick();
  (nodeOf(id) ?? nodeOf(tabStop.value))?.focus();
}

function press(id: string | undefined): void {
  picked.value = undefined;
  if (wiring.from === undefined) emit("select", id);
  else wiring.end(id ?? wiring.from);
}

const editingKeys: Record<string, (id: string) => void> = {
  c: (id) => (wiring.from = id),
  F2: (id) => emit("rename", id),
  Delete: (id) => emit("remove", id),
  Backspace: (id) => emit("remove", id),
};

function onKeydown(event: KeyboardEvent, id: string): void {
  const edit = props.editable ? editingKeys[event.key] : undefined;
  if (event.key.startsWith("Arrow")) void focus(neighbourOf(layout.value, id, event.key) ?? id);
  else if (event.key === "Escape") press(undefined);
  else if (edit) edit(id);
  else return;
  event.preventDefault();
}

function reveal(id: string | undefined, inline: ScrollLogicalPosition): void {
  nodeOf(id)?.scrollIntoView({ block: "nearest", inline });
}

watch(layout, () => (picked.value = undefined));
const inView = computed(() => props.selected ?? props.watched);
watch([inView, layout], () => reveal(inView.value, "nearest"), { flush: "post" });
// After the first measurement, which sets the zoom.
onMounted(() => requestAnimationFrame(() => setTimeout(() => reveal(tabStop.value, "center"))));
defineExpose({ focus });
</script>

<template>
  <div class="graph" :class="{ wiring: wiring.from !== undefined }">
    <div ref="scroller" class="scroller" role="group" :aria-label="t('Steps')">
      <div class="ground" @click.self="press(undefined)">
        <div
          ref="canvas"
          class="canvas"
          :style="{ width: `${layout.width}px`, height: `${layout.height}px`, zoom: viewport.zoom }"
        >
          <GraphLines
            :layout
            :tone-of
            :loose
            @click="press(undefined)"
            @pick="picked = editable ? $event : undefined"
          />
          <div
            v-for="[id, step] in byId"
            :key="id"
            v-memo="[
              step,
              at(layout.corners.get(id)),
              id === selected,
              id === tabStop,
              id === wiring.from,
              editable,
            ]"
            class="node"
            :style="at(layout.corners.get(id))"
          >
            <StepNode
              :step
              :selected="id === selected"
              :in-tab-order="id === tabStop"
              @click="press(id)"
              @focus="focused = id"
              @keydown.exact="onKeydown($event, id)"
            />
            <button
              v-if="editable"
              type="button"
              class="port"
              :class="{ active: id === selected || id === wiring.from }"
              tabindex="-1"
              :data-port="id"
              :title="t('Connect {step} to a later step', { step: id })"
              @click="wiring.from = id"
            />
          </div>
          <div v-if="picked" class="unlink" :style="at(picked.middle)">
            <BaseButton
              :icon="Unlink"
              :label="t('Disconnect {to} from {from}', { from: picked.from, to: picked.to })"
              @click="emit('toggle', picked.from, picked.to)"
            />
          </div>
        </div>
      </div>
    </div>
    <p class="hint small" role="status">
      <template v-if="wiring.from !== undefined">
        {{ t("Choose the step that comes after {step}. Esc cancels.", { step: wiring.from }) }}
      </template>
    </p>
    <ZoomButtons :viewport />
    <slot />
  </div>
</template>

<style scoped>
.graph {
  position: relative;
  min-width: 0;
  min-height: 0;
  background: radial-gradient(
      color-mix(in srgb, var(--line-strong) 70%, transparent) 0.75px,
      transparent 0
    )
    0 0 / 18px 18px var(--sunken);
}

.scroller {
  position: absolute;
  inset: 0;
  overflow: auto;
  user-select: none;
}

.ground {
  display: grid;
  place-items: center;
  width: max-content;
  min-width: 100%;
  min-height: 100%;
  cursor: grab;
}

.canvas {
  position: relative;
}

.node {
  position: absolute;
  width: v-bind("`${nodeSize.width}px`");
  height: v-bind("`${nodeSize.height}px`");
}

.port {
  position: absolute;
  bottom: -18px;
  left: calc(50% - 18px);
  display: grid;
  place-items: center;
  width: 36px;
  height: 36px;
  cursor: crosshair;
  touch-action: none;
}

.port::before {
  width: 9px;
  height: 9px;
  border: 1.5px solid var(--line-strong);
  border-radius: 50%;
  background: var(--raised);
  content: "";
}

.node:hover .port::before,
.port.active::before {
  border-color: var(--accent);
  background: var(--accent);
  scale: 1.2;
}

.wiring .port:not(.active) {
  pointer-events: none;
}

.wiring :is(.ground, .step) {
  cursor: crosshair;
}

.unlink {
  position: absolute;
  margin: -0.9375rem;
}

.hint:not(:empty) {
  position: absolute;
  inset: auto 0.75rem 3.25rem;
  width: fit-content;
  margin: auto;
  padding: 0.375rem 0.75rem;
  border-radius: var(--radius);
  background: var(--accent);
  color: var(--on-accent);
  pointer-events: none;
}
</style>
