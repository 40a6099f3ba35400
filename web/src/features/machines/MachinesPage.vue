<script setup lang="ts">
import { Plus, Server } from "@lucide/vue";
import BaseButton from "../../base/BaseButton.vue";
import EmptyState from "../../base/EmptyState.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import PageSection from "../../base/PageSection.vue";
import { t } from "../../language/t.ts";
import PageBody from "../shell/PageBody.vue";
import PageHeader from "../shell/PageHeader.vue";
import LinkBadge from "./LinkBadge.vue";
import { useMachines } from "./machines.ts";
import PoolList from "./PoolList.vue";
import { useStart } from "./start.ts";

const machines = useMachines();
const startOn = useStart();
</script>

<template>
  <PageHeader :title="t('Machines')" />
  <PageBody>
    <ErrorNote v-if="machines.error" :error="machines.error" />
    <LoadingNote v-else-if="!machines.loaded" />
    <EmptyState
      v-else-if="machines.all.length === 0"
      :icon="Server"
      :title="t('Everything runs on this computer')"
    >
      {{
        t(
          "Add a server, a Windows PC, WSL or a container, and agents can work there too. They go on when this computer sleeps.",
        )
      }}
      <template #action>
        <BaseButton look="primary" :icon="Plus" :to="{ name: 'add-machine' }">
          {{ t("Add a machine") }}
        </BaseButton>
      </template>
    </EmptyState>
    <PageSection
      v-else
      :title="t('Other machines')"
      :description="t('Bosun connects to each when it is needed.')"
    >
      <template #actions>
        <BaseButton :icon="Plus" :to="{ name: 'add-machine' }">{{ t("Add a machine") }}</BaseButton>
      </template>
      <ul class="ruled">
        <li v-for="{ id, address } in machines.all" :key="id" class="row">
          <div class="grow">
            <p class="row">
              <RouterLink class="name truncate" :to="{ name: 'machine', params: { id } }">{{
                id
              }}</RouterLink>
              <LinkBadge :machine="id" />
            </p>
            <p class="truncate muted small" :title="address">{{ address }}</p>
          </div>
          <BaseButton
            :aria-label="t('New session on {machine}', { machine: id })"
            :to="{ name: 'new', query: { cwd: startOn(id) } }"
          >
            {{ t("New session") }}
          </BaseButton>
        </li>
      </ul>
    </PageSection>
    <PoolList v-if="machines.all.length || machines.pools.length" />
  </PageBody>
</template>

<style scoped>
.name {
  color: inherit;
  font-weight: 500;
}

.name:not(:hover) {
  text-decoration: none;
}
</style>
