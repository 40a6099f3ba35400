<script setup lang="ts">
import { Keyboard } from "@lucide/vue";
import { useElementSize, useMediaQuery, watchDebounced } from "@vueuse/core";
import { computed, reactive, ref, shallowRef, useTemplateRef } from "vue";
import type { FromView, PageQuestion } from "#contracts/browser-view.ts";
import BaseButton from "../../../base/BaseButton.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import LoadingNote from "../../../base/LoadingNote.vue";
import { toastError } from "../../../base/toasts.ts";
import { t } from "../../../language/t.ts";
import { type Shortcut, keyboardListeners } from "./keyboard.ts";
import { pointerListeners } from "./pointer.ts";
import QuestionDialog from "./QuestionDialog.vue";
import { type Send, useView } from "./useView.ts";
import VeilNote from "./VeilNote.vue";

// One instance shows one tab for its whole life.
const props = defineProps<{ tab: string; driven: boolean; devTools?: boolean }>();
const emit = defineEmits<{ news: []; shortcut: [shortcut: Shortcut] }>();

const canvas = useTemplateRef("canvas");
const keys = useTemplateRef("keys");
const room = reactive(useElementSize(useTemplateRef("stage")));
const page = reactive({ width: 0, height: 0 });
const question = shallowRef<PageQuestion>();
const editable = ref(false);
const veiled = ref(false);
const byTouch = useMediaQuery("(pointer: coarse)");
let drawing: Promise<unknown> = Promise.resolve();

async function draw({
  picture,
  width,
  height,
}: Extract<FromView, { type: "frame" }>): Promise<void> {
  const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${picture}` });
  await image.decode();
  if (!canvas.value) return;
  if (canvas.value.width !== image.width) canvas.value.width = image.width;
  if (canvas.value.height !== image.height) canvas.value.height = image.height;
  canvas.value.getContext("2d")?.drawImage(image, 0, 0);
  Object.assign(page, { width, height });
}

function hear(message: FromView): void {
  const drawn = (): void => view.send({ type: "drawn" });
  if (message.type === "frame") drawing = drawing.then(() => draw(message)).then(drawn, drawn);
  if (message.type === "frame" || message.type === "veiled")
    veiled.value = message.type === "veiled";
  if (message.type === "question") question.value = message.question;
  if (message.type === "focus") editable.value = message.editable;
  if (message.type === "news") emit("news");
  if (message.type === "refused") toastError(new Error(message.message));
  if (message.type === "copied" && message.text)
    navigator.clipboard.writeText(message.text).catch(toastError);
}

function tellRoom(): void {
  const side = (pixels: number): number => Math.min(Math.max(Math.floor(pixels), 100), 4000);
  if (room.width > 0)
    view.send({ type: "room", width: side(room.width), height: side(room.height) });
}

const view = useView({ tab: props.tab, devTools: props.devTools }, hear, () => {
  veiled.value = false;
  tellRoom();
});
const { connected, error } = view;
watchDebounced(() => [room.width, room.height, props.driven], tellRoom, { debounce: 60 });

const send: Send = (message) =>
  void (props.driven && connected.value && !veiled.value && view.send(message));
const focus = (): void => keys.value?.focus({ preventScroll: true });
const onPointer = pointerListeners(send, () => page, focus);
const onKeys = keyboardListeners(send, (shortcut) => emit("shortcut", shortcut));
const shown = computed(() => {
  const scale = Math.min(1, room.width / page.width, room.height / page.height) || 0;
  return { width: `${page.width * scale}px`, height: `${page.height * scale}px` };
});
defineExpose({ focus });
</script>

<template>
  <div ref="stage" class="stage">
    <canvas
      ref="canvas"
      role="img"
      :aria-label="devTools ? t('Developer tools') : t('The page')"
      :class="{ stale: !connected || veiled, driven }"
      :style="shown"
      v-on="onPointer"
    />
    <textarea
      v-if="driven"
      ref="keys"
      class="visually-hidden"
      :aria-label="t('Type into the page. F6 leaves it')"
      autocapitalize="off"
      autocomplete="off"
      autocorrect="off"
      spellcheck="false"
      v-on="onKeys"
    />
    <ErrorNote v-if="error" class="over" :error />
    <LoadingNote v-else-if="!connected" class="over" />
    <VeilNote v-else-if="veiled" class="over" :send="view.send" />
    <BaseButton
      v-if="byTouch && editable && driven"
      class="keyboard"
      :icon="Keyboard"
      @click="focus"
    >
      {{ t("Keyboard") }}
    </BaseButton>
    <QuestionDialog v-if="question && driven" :question :tab :send @close="question = undefined" />
  </div>
</template>

<style scoped>
.stage {
  position: relative;
  flex: 1;
  min-width: 0;
  min-height: 0;
  overflow: hidden;
  background: var(--sunken);
}

.stage:has(textarea:focus)::after {
  position: absolute;
  inset: 0;
  border: 1px solid var(--accent);
  content: "";
  pointer-events: none;
}

canvas {
  position: absolute;
  inset: 0 0 auto;
  margin-inline: auto;
  cursor: not-allowed;
  touch-action: none;
}

.driven {
  cursor: default;
}

.stale {
  opacity: 0.4;
}

.over {
  position: absolute;
  inset: 1rem 1rem auto;
}

.keyboard {
  position: absolute;
  inset: auto 0.75rem 0.75rem auto;
}
</style>
