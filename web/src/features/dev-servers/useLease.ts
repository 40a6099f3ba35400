import { useIntervalFn } from "@vueuse/core";
import { type Ref, ref, watch } from "vue";
import { host } from "../../host/calls.ts";
import { useConnection } from "../../host/connection.ts";
import { type Action, useAction } from "../../host/useAction.ts";

const renewalMilliseconds = 3 * 60_000;

/** Keeps a preview's address open for as long as the calling component lives. */
export function useLease(session: string): { origin: Ref<string | undefined>; renew: Action } {
  const connection = useConnection();
  const origin = ref<string>();
  const renew = useAction(async () => {
    origin.value = (await host.call("preview.lease", { session })).origin;
  });
  useIntervalFn(renew.run, renewalMilliseconds);
  // A gateway that has restarted knows no lease.
  watch(
    () => connection.lost,
    (lost) => lost || renew.run(),
    { immediate: true },
  );
  return { origin, renew };
}
