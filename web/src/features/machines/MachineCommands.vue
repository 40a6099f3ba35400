<script setup lang="ts">
import { useRouter } from "vue-router";
import { useCommand } from "../commands/command.ts";
import { machineCommands } from "./commands.ts";

const router = useRouter();
useCommand(machineCommands.list, () => router.push({ name: "machines" }));
useCommand(machineCommands.add, () => router.push({ name: "add-machine" }));
</script>

<template><slot /></template>
