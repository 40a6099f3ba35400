<script setup lang="ts">
import BaseBadge from "../../base/BaseBadge.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import ListLine from "../tasks/ListLine.vue";
import { stateNames } from "./wording.ts";

const { all, loaded, error } = useFeed("taught.list");
</script>

<template>
  <ErrorNote v-if="error" :error />
  <LoadingNote v-else-if="!loaded" />
  <p v-else-if="all.length === 0" class="muted small">
    {{ t("Nothing is taught yet. Open a complete attempt, and teach it.") }}
  </p>
  <div v-else role="list">
    <ListLine
      v-for="{ id, name, state, sites } in all"
      :key="id"
      :to="`/recordings/taught/${id}`"
      :title="name"
      :detail="sites.join(', ')"
    >
      <BaseBadge>{{ stateNames[state]() }}</BaseBadge>
    </ListLine>
  </div>
</template>
