<script setup lang="ts">
import { useRouter } from "vue-router";
import { host } from "../../host/calls.ts";
import { useCommand } from "../commands/command.ts";
import { browserCommands } from "./commands.ts";

const router = useRouter();
const show = (query = {}): Promise<unknown> => router.push({ name: "browser", query });

useCommand(browserCommands.open, () => show());
useCommand(browserCommands.newTab, async () =>
  show({ tab: (await host.call("browsing.open", {})).id }),
);
useCommand(browserCommands.lock, async () => {
  const { lock } = await host.call("browsing.state", {});
  await (lock === "none" ? router.push("/settings/browsing") : host.call("browsing.lock", {}));
});
for (const side of ["bookmarks", "history", "downloads"] as const)
  useCommand(browserCommands[side], () => show({ side }));
</script>

<template><slot /></template>
