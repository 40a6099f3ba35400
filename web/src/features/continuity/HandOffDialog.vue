<script setup lang="ts">
import { shallowRef } from "vue";
import type { Output } from "#contracts/index.ts";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import CommandLine from "../../base/CommandLine.vue";
import CopyButton from "../../base/CopyButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import LoadingNote from "../../base/LoadingNote.vue";
import { toastNotice } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { usePane } from "../sessions/pane.ts";

const emit = defineEmits<{ close: [] }>();
const pane = usePane();
const session = pane.session.id;

const handed = shallowRef<Output<"continuity.handOff">>();
const handOff = useAction(async () => {
  handed.value = await host.call("continuity.handOff", { session });
});
void handOff.run();

const pickUp = useAction(async () => {
  const { turns: count } = await host.call("continuity.pickUp", { session });
  toastNotice(
    count === 0
      ? t("There are no new turns")
      : t("Picked up {count} turn|Picked up {count} turns", { count }),
  );
  emit("close");
});
</script>

<template>
  <BaseDialog :title="t('Continue in a terminal')" wide @close="$emit('close')">
    <LoadingNote v-if="handOff.busy" />
    <ErrorNote :error="handOff.error" />
    <template v-if="handed">
      <template v-if="handed.terminal">
        <p>
          {{
            t("{agent} is closed here. This resumes the session in its own command line:", {
              agent: pane.agentName,
            })
          }}
        </p>
        <CommandLine :command="handed.terminal.line" />
        <p v-if="handed.terminal.machine">
          {{ t("Run it in a terminal on {machine}.", { machine: handed.terminal.machine }) }}
        </p>
        <template v-else>
          <p>{{ t("Or have Bosun run that, and pick up the new turns when you leave:") }}</p>
          <CommandLine :command="`bosun handoff ${session}`" />
        </template>
      </template>
      <template v-else>
        <p>
          {{
            t(
              "{agent} is closed here. Bosun does not know how its command line resumes a session. Its id for this one is:",
              { agent: pane.agentName },
            )
          }}
        </p>
        <div class="row">
          <code class="truncate">{{ handed.agentSession }}</code>
          <CopyButton :text="handed.agentSession" :label="t('Copy the id')" />
        </div>
      </template>
      <p class="muted small">
        {{
          t(
            "Keys from the agent’s profile are not passed on. Leave the agent before you go on here: its turns are added ahead of your next prompt.",
          )
        }}
      </p>
      <ErrorNote :error="pickUp.error" />
      <div>
        <BaseButton :busy="pickUp.busy" @click="pickUp.run()">{{
          t("Pick up its turns now")
        }}</BaseButton>
      </div>
    </template>
  </BaseDialog>
</template>
