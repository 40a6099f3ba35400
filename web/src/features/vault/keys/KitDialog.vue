<script lang="ts">
import type { Output } from "#contracts/index.ts";

export type Kit = Output<"vault.makeRecoveryKit">;
</script>

<script setup lang="ts">
import { Download } from "@lucide/vue";
import BaseButton from "../../../base/BaseButton.vue";
import BaseDialog from "../../../base/BaseDialog.vue";
import { t } from "../../../language/t.ts";
import { saveFile } from "../../inspection/saveFile.ts";

defineProps<{ kit: Kit }>();
defineEmits<{ close: [] }>();
</script>

<template>
  <BaseDialog :title="t('Keep your recovery kit')" closedby="closerequest" @close="$emit('close')">
    <p>
      {{ t("If you forget the passphrase, this code is the only way in. It is not shown again.") }}
    </p>
    <code class="code">{{ kit.code }}</code>
    <p class="muted small">
      {{
        t(
          "Write it down, or save it to another device. Agents can read the files on this computer.",
        )
      }}
    </p>
    <div class="row wrap">
      <BaseButton :icon="Download" @click="saveFile('bosun-recovery-kit.txt', kit.kit)">{{
        t("Save as a file")
      }}</BaseButton>
      <BaseButton look="primary" @click="$emit('close')">{{ t("I have kept it") }}</BaseButton>
    </div>
  </BaseDialog>
</template>

<style scoped>
.code {
  padding: 0.875rem;
  border-radius: var(--radius);
  background: var(--fill);
  font-size: var(--size-prose);
  text-align: center;
  text-wrap: balance;
  user-select: all;
}
</style>
