<script setup lang="ts">
import { FingerprintPattern } from "@lucide/vue";
import { ref } from "vue";
import BaseButton from "../../../base/BaseButton.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import HintText from "../../../base/HintText.vue";
import TextField from "../../../base/TextField.vue";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import { useBrowsing } from "../browsing.ts";
import { passkeysWork, unlockWithPasskey } from "./passkey.ts";

const browsing = useBrowsing();
const pin = ref("");
const unlock = useAction((work: () => Promise<unknown>) => work().finally(() => (pin.value = "")));
const withPin = (): Promise<unknown> => host.call("browsing.unlock", { pin: pin.value });
</script>

<template>
  <form class="stack" @submit.prevent="unlock.run(withPin)">
    <p>{{ t("Your tabs, history, bookmarks and downloads are locked.") }}</p>
    <div class="row wrap">
      <TextField
        v-model="pin"
        type="password"
        :label="t('PIN')"
        :placeholder="t('PIN')"
        hide-label
        required
      />
      <BaseButton look="primary" type="submit" :busy="unlock.busy">{{ t("Unlock") }}</BaseButton>
      <BaseButton
        v-if="browsing.state?.passkey && passkeysWork"
        :icon="FingerprintPattern"
        @click="unlock.run(unlockWithPasskey)"
      >
        {{ t("Use the passkey") }}
      </BaseButton>
    </div>
    <ErrorNote :error="unlock.error">
      <p class="muted">
        <HintText
          :text="t('Forgotten? `bosun browsing reset --erase` erases them and removes the lock.')"
        />
      </p>
    </ErrorNote>
  </form>
</template>

<style scoped>
form {
  max-width: 30rem;
  padding: 0.75rem;
}
</style>
