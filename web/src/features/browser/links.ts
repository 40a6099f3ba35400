import { useStorage } from "@vueuse/core";
import { shallowRef } from "vue";
import { host } from "../../host/calls.ts";
import type { Pane } from "../sessions/pane.ts";

/** Where links in a conversation open, on this device. */
export const linkTarget = useStorage<"system" | "built-in">("bosun.links", "system");

/** The tab that a link last opened, for the panel to turn to. */
export const linkedTab = shallowRef<string>();

export async function openLink(url: string, pane?: Pane): Promise<void> {
  if (linkTarget.value === "system" || !pane) return void window.open(url, "_blank", "noreferrer");
  pane.openPanel("browser");
  linkedTab.value = (await host.call("browsing.open", { url })).id;
}
