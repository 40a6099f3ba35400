<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { toastError } from "../../base/toasts.ts";
import { usePane } from "../sessions/pane.ts";
import { linkTarget, openLink } from "./links.ts";

const pane = usePane();

// With a modifier held, a link still opens in this device's own browser.
useEventListener(document, "click", (click) => {
  const link = (click.target as Element).closest?.("[data-position] a[target=_blank][href^=http]");
  const plain = !click.ctrlKey && !click.metaKey && !click.shiftKey;
  if (!link || !plain || !pane.focused || linkTarget.value === "system") return;
  click.preventDefault();
  openLink((link as HTMLAnchorElement).href, pane).catch(toastError);
});
</script>

<template><slot /></template>
