<script setup lang="ts">
import { Boxes, Laptop, Server, Settings2 } from "@lucide/vue";
import { computed } from "vue";
import BasePicker from "../../base/BasePicker.vue";
import MenuItem from "../../base/MenuItem.vue";
import { t } from "../../language/t.ts";
import { useMachines } from "./machines.ts";

// It shows nothing while there is only the host.
const { pools } = defineProps<{ pools?: boolean }>();
/** A machine's or a pool's name. Undefined is the host. */
const chosen = defineModel<string | undefined>();
const machines = useMachines();

/** No machine can have this name. */
const here = "-";

const choices = computed(() => [
  { value: here, name: t("This computer") },
  ...machines.all.map(({ id, address }) => ({ value: id, name: id, description: address })),
  ...(pools ? machines.pools : []).map(({ id, members }) => ({
    value: id,
    name: id,
    description: t("A pool of {count} machine|A pool of {count} machines", {
      count: members.length,
    }),
  })),
]);

const icon = computed(() => {
  if (chosen.value === undefined) return Laptop;
  return machines.pool(chosen.value) ? Boxes : Server;
});
</script>

<template>
  <BasePicker
    v-if="choices.length > 1 || chosen"
    :label="t('Machine')"
    :icon
    :value="chosen ?? here"
    :choices
    @pick="chosen = $event === here ? undefined : $event"
  >
    <MenuItem :icon="Settings2" @select="$router.push({ name: 'machines' })">
      {{ t("Manage machines…") }}
    </MenuItem>
  </BasePicker>
</template>
