<script setup lang="ts">
import { computed } from "vue";
import { machineOf, pathOf, placeOf } from "#contracts/places.ts";
import MachinePicker from "../../machines/MachinePicker.vue";
import { useMachines } from "../../machines/machines.ts";
import { useStart } from "../../machines/start.ts";
import FolderPicker from "../../projects/FolderPicker.vue";

/** With a pool, `cwd` is a plain path, which each member has. */
const cwd = defineModel<string>("cwd", { required: true });
const pool = defineModel<string | undefined>("pool");
const machines = useMachines();
const startOn = useStart();

/** The first member stands for a pool. */
const memberOf = (name = ""): string | undefined => machines.pool(name)?.members[0]?.machine;
const browsed = computed(() => (pool.value ? placeOf(memberOf(pool.value), cwd.value) : cwd.value));

function moveTo(name: string | undefined): void {
  const isPool = machines.pool(name ?? "") !== undefined;
  const place = startOn(isPool ? memberOf(name) : name) ?? "";
  pool.value = isPool ? name : undefined;
  cwd.value = isPool ? pathOf(place) : place;
}
</script>

<template>
  <div class="row wrap">
    <MachinePicker pools :model-value="pool ?? machineOf(cwd)" @update:model-value="moveTo" />
    <FolderPicker :value="browsed || undefined" @pick="cwd = pool ? pathOf($event) : $event" />
    <span class="muted small truncate">{{ pathOf(cwd) }}</span>
  </div>
</template>
