<script setup lang="ts">
import { reactive, ref } from "vue";
import type { Pool } from "#contracts/pools.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import CheckField from "../../base/CheckField.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import TextField from "../../base/TextField.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { useMachines } from "./machines.ts";

const { pool } = defineProps<{ pool?: Pool }>();
const emit = defineEmits<{ close: [] }>();

const machines = useMachines();
const name = ref(pool?.id ?? "");
const candidates = reactive(
  [undefined, ...machines.all.map(({ id }) => id)].map((machine) => {
    const member = pool?.members.find((each) => each.machine === machine);
    const title = machine ?? t("This computer");
    return { machine, title, isMember: member !== undefined, limit: String(member?.limit ?? 2) };
  }),
);

const save = useAction(async () => {
  const id = name.value.trim();
  const members = candidates
    .filter(({ isMember }) => isMember)
    .map(({ machine, limit }) => ({ machine, limit: Number(limit) }));
  if (members.length === 0) throw new Error(t("Choose at least one machine."));
  // Saving under a taken name would silently replace that pool.
  if (!pool && machines.pool(id)) throw new Error(t("There is a pool with that name already."));
  await host.call("pools.save", { pool: id, members });
  emit("close");
});
</script>

<template>
  <BaseDialog
    :title="pool ? t('Edit {pool}', { pool: pool.id }) : t('New pool')"
    @close="$emit('close')"
  >
    <form class="stack" @submit.prevent="save.run()">
      <TextField v-if="!pool" v-model="name" :label="t('Name')" maxlength="63" required autofocus />
      <p class="muted small">
        {{ t("Choose its machines, and how many agents may run on each at once.") }}
      </p>
      <ul class="ruled">
        <li v-for="each in candidates" :key="each.title" class="row">
          <CheckField v-model="each.isMember" class="grow" :label="each.title" />
          <div class="limit">
            <TextField
              v-model="each.limit"
              type="number"
              min="1"
              max="1000"
              :label="t('Agents at once on {machine}', { machine: each.title })"
              :disabled="!each.isMember"
              hide-label
              required
            />
          </div>
        </li>
      </ul>
      <ErrorNote :error="save.error" />
      <div>
        <BaseButton look="primary" type="submit" :busy="save.busy">{{ t("Save pool") }}</BaseButton>
      </div>
    </form>
  </BaseDialog>
</template>

<style scoped>
.limit {
  width: 5rem;
}

.limit :deep(:disabled) {
  visibility: hidden;
}
</style>
