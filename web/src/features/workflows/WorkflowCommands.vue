<script setup lang="ts">
import { useRoute, useRouter } from "vue-router";
import { useCommand } from "../commands/command.ts";
import { workflowCommands } from "./commands.ts";

const route = useRoute();
const router = useRouter();
const open = (query = {}): unknown =>
  router.push({ name: "workflows", query: { project: route.query.project, ...query } });

useCommand(workflowCommands.list, open);
useCommand(workflowCommands.create, () => open({ new: "blank" }));
</script>

<template><slot /></template>
