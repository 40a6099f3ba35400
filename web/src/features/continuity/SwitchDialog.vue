<script setup lang="ts">
import { ref } from "vue";
import BaseButton from "../../base/BaseButton.vue";
import BaseDialog from "../../base/BaseDialog.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { usePane } from "../sessions/pane.ts";
import { useOtherAccounts } from "./accounts.ts";
import NoAccounts from "./NoAccounts.vue";

const emit = defineEmits<{ close: [] }>();
const pane = usePane();
const others = useOtherAccounts(() => pane.session);
const chosen = ref(others.value[0]?.value);

const change = useAction(async () => {
  const account = others.value.find(({ value }) => value === chosen.value);
  if (!account) return;
  await host.call("sessions.switch", { session: pane.session.id, ...account.whose });
  emit("close");
  pane.focusComposer();
});
</script>

<template>
  <BaseDialog :title="t('Switch agent')" @close="$emit('close')">
    <NoAccounts v-if="others.length === 0" :title="t('There is no other agent to switch to')" />
    <form v-else class="stack" @submit.prevent="change.run()">
      <p class="muted">
        {{
          t(
            "With your next prompt it gets an account of this conversation: the first prompt and the latest turns, without the output of tools.",
          )
        }}
      </p>
      <div class="ruled" role="radiogroup" :aria-label="t('Agent')">
        <label v-for="{ value, name, description } in others" :key="value" class="row">
          <input v-model="chosen" type="radio" name="agent" :value :autofocus="value === chosen" />
          <span class="grow truncate">{{ name }}</span>
          <span class="muted small">{{ description }}</span>
        </label>
      </div>
      <ErrorNote :error="change.error" />
      <div>
        <BaseButton look="primary" type="submit" :busy="change.busy">{{
          t("Switch agent")
        }}</BaseButton>
      </div>
    </form>
  </BaseDialog>
</template>
