<script setup lang="ts">
import { useRouter } from "vue-router";
import { useCommand } from "../commands/command.ts";
import { openRecordings } from "./commands.ts";

const router = useRouter();
useCommand(openRecordings, () => router.push("/recordings"));
</script>

<template><slot /></template>
