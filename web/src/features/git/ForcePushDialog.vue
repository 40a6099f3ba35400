<script setup lang="ts">
import type { Repository } from "#contracts/git.ts";
import ConfirmDialog from "../../base/ConfirmDialog.vue";
import { t } from "../../language/t.ts";

defineProps<{ repository: Repository }>();
defineEmits<{ confirm: []; close: [] }>();
</script>

<template>
  <ConfirmDialog
    :title="t('Force push {branch}?', { branch: repository.branch ?? '' })"
    :action="t('Force push')"
    :work="async () => $emit('confirm')"
    @close="$emit('close')"
  >
    {{
      t(
        "This replaces the remote branch with yours, as is needed after a rebase. It is refused if the remote has commits that your branch never held.",
      )
    }}
  </ConfirmDialog>
</template>
