import { type WritableComputedRef, computed, shallowRef } from "vue";

/**
 * The text of a field whose value is kept in a tidier form. What was typed stays on show for as long
 * as it still stands for that value, so that a space or a half-written quote does not vanish.
 */
export function useTyped(
  stored: () => string,
  store: (text: string) => void,
): WritableComputedRef<string> {
  const typed = shallowRef<{ text: string; meant: string }>();
  return computed({
    get: () => (typed.value?.meant === stored() ? typed.value.text : stored()),
    set(text) {
      store(text);
      typed.value = { text, meant: stored() };
    },
  });
}
