import { useDocumentVisibility } from "@vueuse/core";
import { type Ref, ref, shallowRef, watch } from "vue";
import { retryDelay } from "#client/retry.ts";
import { type Stream, openStream } from "#client/streams.ts";
import type { FromView } from "#contracts/browser-view.ts";
import type { ToView } from "#contracts/browsing.ts";
import type { BosunError } from "#contracts/errors.ts";
import { dial } from "../../../host/connection.ts";

export type Send = (message: ToView) => void;

interface View {
  /** Input is dropped while there is no connection: sent late, it could land on something else. */
  send: Send;
  connected: Ref<boolean>;
  error: Ref<BosunError | undefined>;
}

/** Watches a tab for as long as the calling component lives and its window can be seen. */
export function useView(
  input: { tab: string; devTools: boolean },
  hear: (message: FromView) => void,
  onOpen: () => void,
): View {
  const connected = ref(false);
  const error = shallowRef<BosunError>();
  let stream: Stream | undefined;

  async function stayConnected(signal: AbortSignal): Promise<void> {
    signal.addEventListener("abort", () => stream?.close());
    for (let attempt = 1; !signal.aborted; attempt++) {
      const decoder = new TextDecoder();
      let unfinished = "";
      stream = openStream(dial, "browsing.watch", input, (bytes) => {
        const lines = decoder.decode(bytes, { stream: true }).split("\n");
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? "";
        connected.value = true;
        attempt = 1;
        for (const line of lines) hear(JSON.parse(line));
      });
      onOpen();
      const refusal = await stream.closed.catch((reason: BosunError) => reason);
      if (signal.aborted) return;
      connected.value = false;
      if (refusal && refusal.code !== "unavailable") return void (error.value = refusal);
      await new Promise((resolve) => setTimeout(resolve, 200 + retryDelay(attempt)));
    }
  }

  watch(
    useDocumentVisibility(),
    (visibility, _before, onCleanup) => {
      const stop = new AbortController();
      onCleanup(() => stop.abort());
      // After the caller's setup, as `onOpen` uses what this returns.
      if (visibility === "visible") queueMicrotask(() => void stayConnected(stop.signal));
    },
    { immediate: true },
  );

  const send: Send = (message) =>
    void stream?.write(new TextEncoder().encode(`${JSON.stringify(message)}\n`));
  return { send, connected, error };
}
