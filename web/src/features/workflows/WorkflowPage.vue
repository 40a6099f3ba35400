<script setup lang="ts">
import type { Component } from "vue";
import { lazily } from "../../base/lazily.ts";
import { useAddressText } from "../../base/useAddressText.ts";

const project = useAddressText("project");
const file = useAddressText("file");
</script>

<script lang="ts">
const page = (load: () => Promise<Component>): Component =>
  lazily(() => import("./withoutEval.ts").then(load));

const ListPage = page(() => import("./list/ListPage.vue"));
const StudioPage = page(() => import("./studio/StudioPage.vue"));
const VersionPage = page(() => import("./studio/VersionPage.vue"));
const RunPage = page(() => import("./runs/RunPage.vue"));
</script>

<template>
  <RunPage v-if="$route.params.run" :id="$route.params.run" />
  <VersionPage v-else-if="$route.params.version" :id="$route.params.version" />
  <StudioPage v-else-if="project && file" :key="`${project}\0${file}`" :project :path="file" />
  <ListPage v-else />
</template>
