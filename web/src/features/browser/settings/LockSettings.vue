<script setup lang="ts">
import { computed, ref } from "vue";
import type { BrowsingState } from "#contracts/browsing.ts";
import BaseButton from "../../../base/BaseButton.vue";
import CheckField from "../../../base/CheckField.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import PageSection from "../../../base/PageSection.vue";
import TextField from "../../../base/TextField.vue";
import { toastNotice } from "../../../base/toasts.ts";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import { ask } from "../browsing.ts";
import { addPasskey, passkeysWork } from "../lock/passkey.ts";
import SavedField from "./SavedField.vue";

defineProps<{ state: BrowsingState }>();
const pin = ref("");
const again = ref("");
const adding = useAction(addPasskey);
const setPin = useAction(async () => {
  if (pin.value !== again.value) throw new Error(t("The two PINs differ."));
  await host.call("browsing.setPin", { pin: pin.value });
  pin.value = again.value = "";
  toastNotice(t("The PIN is set"));
});

const switches = computed(() => ({
  lockOnSleep: t("Lock after the computer has slept"),
  lockOnHide: t("Lock when this window is hidden"),
  lockTakesBack: t("Locking takes back the tabs that I handed over"),
}));
</script>

<template>
  <PageSection
    :title="t('Lock for personal tabs')"
    :description="t('It also guards your history, bookmarks and downloads, on every device.')"
  >
    <form class="pins row wrap" @submit.prevent="setPin.run">
      <TextField v-model="pin" type="password" :label="t('New PIN')" minlength="4" required />
      <TextField v-model="again" type="password" :label="t('New PIN, once more')" required />
      <BaseButton type="submit" :busy="setPin.busy">{{ t("Set the PIN") }}</BaseButton>
    </form>
    <ErrorNote :error="setPin.error ?? adding.error" />
    <template v-if="state.lock !== 'none'">
      <SavedField
        :label="t('Minutes of idleness until it locks (0 for never)')"
        type="number"
        min="0"
        :value="state.settings.lockMinutes"
        :save="(text) => host.call('browsing.configure', { lockMinutes: Number(text) })"
      />
      <CheckField
        v-for="(label, name) in switches"
        :key="name"
        :label
        :model-value="state.settings[name]"
        @update:model-value="ask('browsing.configure', { [name]: $event })"
      />
      <div class="row wrap">
        <BaseButton @click="ask('browsing.lock', {})">{{ t("Lock personal tabs") }}</BaseButton>
        <BaseButton v-if="state.passkey" @click="ask('browsing.setPasskey', {})">{{
          t("Forget the passkey")
        }}</BaseButton>
        <BaseButton v-else :disabled="!passkeysWork" :busy="adding.busy" @click="adding.run">{{
          t("Add a passkey")
        }}</BaseButton>
        <BaseButton @click="ask('browsing.setPin', {})">{{ t("Remove the lock") }}</BaseButton>
      </div>
      <p v-if="!passkeysWork" class="muted small">
        {{ t("For a passkey, open Bosun as localhost, and not by an IP address.") }}
      </p>
    </template>
  </PageSection>
</template>

<style scoped>
.pins {
  align-items: end;
}
</style>
