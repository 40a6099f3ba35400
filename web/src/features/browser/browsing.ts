import { useEventListener } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed } from "vue";
import { person } from "#contracts/browser-view.ts";
import type { ViewTab } from "#contracts/browsing.ts";
import type { CallName, Input, Output } from "#contracts/index.ts";
import { toastError } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import { useSessions } from "../sessions/sessions.ts";

/** A call from a button that has no place of its own for an error. */
export function ask<N extends CallName>(name: N, input: Input<N>): Promise<Output<N> | void> {
  return host.call(name, input).catch(toastError);
}

export const useBrowsing = defineStore("browsing", () => {
  const states = useFeed("browsing.state");
  const { all: tabs, loaded } = useFeed("browsing.tabs");
  const sessions = useSessions();
  const state = computed(() => states.get("browsing"));
  const locked = computed(() => state.value?.lock === "locked");

  useEventListener(document, "visibilitychange", () => {
    if (document.hidden && state.value?.lock === "unlocked" && state.value.settings.lockOnHide)
      void ask("browsing.lock", {});
  });

  /** The session that drives a tab or owns it. */
  function sessionOf({ owner, driver }: ViewTab): string | undefined {
    if (owner) return owner.session;
    return driver === person ? undefined : driver;
  }

  function agentOf(tab: ViewTab): string {
    return sessions.get(sessionOf(tab) ?? "")?.title ?? t("A program outside Bosun");
  }

  function ownerOf(tab: ViewTab): string {
    if (tab.owner) return agentOf(tab);
    if (tab.disposable) return t("Disposable");
    return state.value?.profiles.find(({ id }) => id === tab.profile)?.name ?? "";
  }

  return { state, tabs, loaded, locked, error: states.error, sessionOf, agentOf, ownerOf };
});
