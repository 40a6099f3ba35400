<script setup lang="ts">
import type { Worktree } from "#contracts/worktrees.ts";
import { useFeed } from "../../../host/useFeed.ts";
import WorktreeRow from "../../worktrees/WorktreeRow.vue";

const { worktree } = defineProps<{ worktree: Worktree }>();
const radar = useFeed("worktrees.radar", worktree.repository);
</script>

<template>
  <ul class="ruled">
    <WorktreeRow :worktree :standing="radar.get(worktree.id)" />
  </ul>
</template>
