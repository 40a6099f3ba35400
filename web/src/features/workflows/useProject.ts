import { useLocalStorage } from "@vueuse/core";
import { type WritableComputedRef, computed, watch } from "vue";
import { useAddressText } from "../../base/useAddressText.ts";
import { useSessions } from "../sessions/sessions.ts";

/** The project in the address, else the one whose workflows were seen last, else the latest used. */
export function useProject(): WritableComputedRef<string | undefined> {
  const inAddress = useAddressText("project");
  const seenLast = useLocalStorage("bosun.workflows.project", "");
  const sessions = useSessions();
  const latest = computed<string | undefined>((known) => known ?? sessions.folders[0]);
  watch(inAddress, (project) => project && (seenLast.value = project), { immediate: true });
  return computed({
    get: () => inAddress.value || seenLast.value || latest.value,
    set: (project) => (inAddress.value = project ?? ""),
  });
}
