<script lang="ts">
export type Task = "passphrase" | "kit" | "test" | "export";
</script>

<script setup lang="ts">
import { ref } from "vue";
import BaseButton from "../../../base/BaseButton.vue";
import BaseDialog from "../../../base/BaseDialog.vue";
import TextField from "../../../base/TextField.vue";
import { toastNotice } from "../../../base/toasts.ts";
import { host } from "../../../host/calls.ts";
import { t } from "../../../language/t.ts";
import { saveFile } from "../../inspection/saveFile.ts";
import { asOwner, keepProof } from "../owner.ts";
import PassphraseForm from "../PassphraseForm.vue";
import KitDialog, { type Kit } from "./KitDialog.vue";
import NewPassphraseForm from "./NewPassphraseForm.vue";

defineProps<{ task: Task }>();
const emit = defineEmits<{ close: [] }>();
const current = ref("");
const kit = ref<Kit>();

function finish(notice: string): void {
  toastNotice(notice);
  emit("close");
}

async function change(newPassphrase: string): Promise<void> {
  keepProof(
    (await host.call("vault.changePassphrase", { passphrase: current.value, newPassphrase })).proof,
  );
  finish(t("Changed the passphrase"));
}

async function makeKit(passphrase: string): Promise<void> {
  kit.value = await host.call("vault.makeRecoveryKit", { passphrase });
}

async function testKit(code: string): Promise<void> {
  await host.call("vault.testRecoveryKit", { code });
  finish(t("This kit opens the vault"));
}

async function exportBackup(passphrase: string): Promise<void> {
  const bytes = await asOwner((proof) => host.readBytes("vault.export", { proof, passphrase }));
  if (!bytes) return;
  saveFile(`bosun-${new Date().toISOString().slice(0, 10)}.vault`, bytes);
  finish(t("Exported the backup"));
}
</script>

<template>
  <KitDialog v-if="kit" :kit @close="$emit('close')" />
  <BaseDialog
    v-else-if="task === 'passphrase'"
    :title="t('Change the passphrase')"
    @close="$emit('close')"
  >
    <NewPassphraseForm
      :label="t('New passphrase')"
      :action="t('Set the passphrase')"
      :submit="change"
    >
      <TextField
        v-model="current"
        type="password"
        :label="t('Current passphrase')"
        required
        autofocus
      />
    </NewPassphraseForm>
    <div>
      <BaseButton look="quiet" to="/vault/recover">{{ t("Forgot it?") }}</BaseButton>
    </div>
  </BaseDialog>
  <BaseDialog v-else-if="task === 'kit'" :title="t('Make a new kit')" @close="$emit('close')">
    <p class="muted small">{{ t("The code of any earlier kit will stop working.") }}</p>
    <PassphraseForm :action="t('Confirm')" :submit="makeKit" />
  </BaseDialog>
  <BaseDialog v-else-if="task === 'test'" :title="t('Test the kit')" @close="$emit('close')">
    <PassphraseForm :label="t('Recovery code')" :action="t('Test the code')" :submit="testKit" />
  </BaseDialog>
  <BaseDialog v-else :title="t('Export a backup')" @close="$emit('close')">
    <p class="muted small">
      {{ t("Only this passphrase will open the backup. Your recovery kit will not.") }}
    </p>
    <NewPassphraseForm
      :label="t('Backup passphrase')"
      :action="t('Export')"
      :submit="exportBackup"
    />
  </BaseDialog>
</template>
