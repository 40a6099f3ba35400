import { useTimeoutFn } from "@vueuse/core";
import { type ShallowRef, shallowRef, watch } from "vue";

/** About 60 steps. A text up to this length is read again within a frame. */
const quickLength = 8000;
const pauseMilliseconds = 200;

/** A text that follows another: at once while that is short, and else when the typing pauses. */
export function useSettled(text: () => string): ShallowRef<string> {
  const settled = shallowRef(text());
  const follow = (): string => (settled.value = text());
  const { start } = useTimeoutFn(follow, pauseMilliseconds, { immediate: false });
  watch(text, (now) => (now.length <= quickLength || !settled.value ? follow() : start()), {
    flush: "sync",
  });
  return settled;
}
