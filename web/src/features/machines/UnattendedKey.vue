<script setup lang="ts">
import { computed } from "vue";
import BaseButton from "../../base/BaseButton.vue";
import BaseNote from "../../base/BaseNote.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { asOwner } from "../vault/owner.ts";
import { useVaultRead } from "../vault/useVaultRead.ts";

// Whether machines may sign in with one of the vault's SSH keys, and the way to change that.
const { resource } = defineProps<{ resource: string }>();

const marked = useVaultRead(() => host.call("vault.machineKeys", {}));
const isMarked = computed(() => marked.value?.some((key) => key.resource === resource));
const toggle = useAction(async () => {
  const name = isMarked.value ? "vault.revokeMachineKey" : "vault.allowMachineKey";
  await asOwner((proof) => host.call(name, { proof, resource }));
  await marked.refresh();
});
</script>

<template>
  <BaseNote v-if="marked.value" :level="isMarked ? 'warning' : 'info'">
    <div class="row wrap">
      <p class="words">
        {{
          isMarked
            ? t(
                "Machines may sign in with this key, even while the vault is locked. No passphrase guards that copy.",
              )
            : t(
                "Machines cannot use this key yet. So that links come back unattended, they need a copy that no passphrase guards.",
              )
        }}
      </p>
      <BaseButton :busy="toggle.busy" @click="toggle.run()">
        {{ isMarked ? t("Erase that copy") : t("Let machines use it") }}
      </BaseButton>
    </div>
  </BaseNote>
  <ErrorNote :error="marked.error ?? toggle.error" />
</template>

<style scoped>
.words {
  flex: 1 1 16rem;
}
</style>
