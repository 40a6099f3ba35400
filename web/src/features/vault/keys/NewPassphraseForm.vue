<script setup lang="ts">
import { ref } from "vue";
import { BosunError } from "#contracts/errors.ts";
import { vaultLimits } from "#contracts/vault-kinds.ts";
import BaseButton from "../../../base/BaseButton.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import TextField from "../../../base/TextField.vue";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";

const props = defineProps<{
  label: string;
  action: string;
  submit(passphrase: string): Promise<unknown>;
}>();
const passphrase = ref("");
const again = ref("");
const send = useAction(async () => {
  if (passphrase.value !== again.value)
    throw new BosunError("invalid", t("The two passphrases do not match."));
  await props.submit(passphrase.value);
});
</script>

<template>
  <form class="stack" @submit.prevent="send.run()">
    <slot />
    <TextField
      v-model="passphrase"
      type="password"
      :label
      :help="
        t('Use five or more random words. Whoever gets the encrypted data can guess without limit.')
      "
      :minlength="vaultLimits.shortestPassphrase"
      required
    />
    <TextField v-model="again" type="password" :label="t('Once more')" required />
    <ErrorNote :error="send.error" />
    <div>
      <BaseButton look="primary" type="submit" :busy="send.busy">{{ action }}</BaseButton>
    </div>
  </form>
</template>
