<script setup lang="ts">
import { pathOf } from "#contracts/places.ts";
import type { Worktree } from "#contracts/worktrees.ts";
import ErrorNote from "../../base/ErrorNote.vue";
import PageSection from "../../base/PageSection.vue";
import { placeName } from "../../format/paths.ts";
import { useFeed } from "../../host/useFeed.ts";
import WorktreeRow from "./WorktreeRow.vue";

const { repository } = defineProps<{ repository: string; worktrees: Worktree[] }>();
const { get, error } = useFeed("worktrees.radar", repository);
</script>

<template>
  <PageSection :title="placeName(repository)" :description="pathOf(repository)">
    <ErrorNote :error />
    <ul class="ruled">
      <WorktreeRow
        v-for="worktree in worktrees.toSorted(
          (first, second) => second.createdAt - first.createdAt,
        )"
        :key="worktree.id"
        :worktree
        :standing="get(worktree.id)"
      />
    </ul>
  </PageSection>
</template>
