<script setup lang="ts">
import { Check, Circle, CircleX, Download, Minus } from "@lucide/vue";
import { computed, ref } from "vue";
import type { Step } from "#contracts/machines.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseSpinner from "../../base/BaseSpinner.vue";
import ConfirmDialog from "../../base/ConfirmDialog.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import HintText from "../../base/HintText.vue";
import { formatMoment } from "../../format/time.ts";
import { host } from "../../host/calls.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import MachineRequests from "./MachineRequests.vue";

const { machine } = defineProps<{ machine: string; unsaved?: boolean }>();
const emit = defineEmits<{ mended: [] }>();

const checks = useFeed("machines.checks");
const check = computed(() => checks.get(machine));

const names: Record<Step["step"], () => string> = {
  reachable: () => t("Reachable"),
  hostKey: () => t("Host key"),
  signIn: () => t("Sign-in"),
  shell: () => t("Shell"),
  node: () => "Node",
  folder: () => t("Folder"),
  tools: () => t("Host tools"),
};
const looks = {
  pending: { icon: Circle, name: () => t("Not tried yet") },
  running: { icon: BaseSpinner, name: () => t("Being tried") },
  passed: { icon: Check, name: () => t("Passed") },
  failed: { icon: CircleX, name: () => t("Failed") },
  skipped: { icon: Minus, name: () => t("Skipped") },
};

const verdict = computed(() => {
  if (!check.value) return "";
  const time = formatMoment(check.value.at);
  return {
    running: t("Testing the connection…"),
    passed: t("The test passed on {time}", { time }),
    failed: t("The test failed on {time}", { time }),
  }[check.value.status];
});

const confirming = ref(false);
async function installNode(): Promise<void> {
  await host.call("machines.installNode", { machine });
  emit("mended");
}
</script>

<template>
  <div class="stack">
    <MachineRequests :machine />
    <ErrorNote :error="checks.error.value" />
    <template v-if="check">
      <ol class="ruled" :aria-label="t('Steps of the test')">
        <li
          v-for="{ step, status, detail, hint, fix } in check.steps"
          :key="step"
          class="step"
          :class="status"
        >
          <span class="mark" role="img" :aria-label="looks[status].name()">
            <component :is="looks[status].icon" aria-hidden="true" />
          </span>
          <span class="name">{{ names[step]() }}</span>
          <div class="words small">
            <p v-if="detail" :class="{ muted: status !== 'failed' }"><HintText :text="detail" /></p>
            <p v-if="fix === 'installNode' && unsaved" class="muted">
              {{ t("Once the machine is saved, Bosun can install Node there.") }}
            </p>
            <BaseButton
              v-else-if="fix === 'installNode'"
              :icon="Download"
              @click="confirming = true"
            >
              {{ t("Install Node") }}
            </BaseButton>
            <p v-else-if="hint" class="muted"><HintText :text="hint" /></p>
          </div>
        </li>
      </ol>
      <p class="muted small" role="status">{{ verdict }}</p>
    </template>
    <ConfirmDialog
      v-if="confirming"
      :title="t('Install {agent} on {machine}?', { agent: 'Node', machine })"
      :action="t('Install')"
      :work="installNode"
      @close="confirming = false"
    >
      {{
        t(
          "The official build goes into Bosun’s own folder there. It needs no root, changes nothing else, and can take a few minutes.",
        )
      }}
    </ConfirmDialog>
  </div>
</template>

<style scoped>
.step {
  display: grid;
  grid-template-columns: auto 6rem minmax(0, 1fr);
  gap: 0.5rem;
  align-items: baseline;
  padding-block: 0.5rem;
}

.mark {
  display: flex;
  align-self: start;
  margin-top: 0.15rem;
  color: var(--muted);
}

.passed .mark {
  color: var(--success);
}

.failed .mark {
  color: var(--danger);
}

:is(.pending, .skipped) .name {
  color: var(--muted);
}

.words {
  display: grid;
  gap: 0.375rem;
  justify-items: start;
  overflow-wrap: anywhere;
}
</style>
