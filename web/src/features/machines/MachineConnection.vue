<script setup lang="ts">
import { Pencil, PlugZap } from "@lucide/vue";
import { computed } from "vue";
import type { MachineRow } from "#contracts/machines.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import HintText from "../../base/HintText.vue";
import { useAddressFlag } from "../../base/useAddressFlag.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import CheckSteps from "./CheckSteps.vue";
import LinkBadge from "./LinkBadge.vue";
import { useLinks } from "./machines.ts";
import { useStart } from "./start.ts";

const { row } = defineProps<{ row: MachineRow }>();
const machine = row.id;

const links = useLinks();
const startOn = useStart();
const link = computed(() => links.get(machine));
const systems: Record<string, string> = { linux: "Linux", darwin: "macOS", win32: "Windows" };
const facts = computed(() => {
  const { platform = "", arch, node } = row.system ?? {};
  const system = arch && `${systems[platform] ?? platform} ${arch}`;
  return [row.address, system, node && `Node ${node.version}`].filter(Boolean).join(" · ");
});

const test = useAction(() => host.call("machines.test", { machine }));
const connect = useAction(() => host.call("links.connect", { machine }));

const asked = useAddressFlag("test");
if (asked.value) {
  asked.value = false;
  void test.run();
}
</script>

<template>
  <section class="stack">
    <div class="row wrap">
      <div class="heading row">
        <h2>{{ t("Connection") }}</h2>
        <LinkBadge :machine role="status" />
      </div>
      <BaseButton
        look="quiet"
        :icon="Pencil"
        :to="{ name: 'edit-machine', params: { id: machine } }"
      >
        {{ t("Edit") }}
      </BaseButton>
      <BaseButton :icon="PlugZap" :busy="test.busy" @click="test.run()">
        {{ t("Test connection") }}
      </BaseButton>
      <BaseButton look="primary" :to="{ name: 'new', query: { cwd: startOn(machine) } }">
        {{ t("New session") }}
      </BaseButton>
    </div>
    <p class="facts muted small" :title="facts">{{ facts }}</p>
    <BaseNote v-if="link?.reason && link.state !== 'up'" level="warning">
      <p><HintText :text="link.reason" /></p>
      <p v-if="link.hint" class="muted"><HintText :text="link.hint" /></p>
      <p class="muted">
        {{ t("Agents that were at work there go on, and their sessions catch up.") }}
      </p>
      <BaseButton class="retry" :busy="connect.busy" @click="connect.run()">{{
        t("Connect now")
      }}</BaseButton>
    </BaseNote>
    <ErrorNote :error="test.error" />
    <CheckSteps :machine @mended="test.run()" />
  </section>
</template>

<style scoped>
.heading {
  flex: 1 1 12rem;
}

.retry {
  margin-top: 0.5rem;
}

.facts {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
</style>
