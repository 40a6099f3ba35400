<script setup lang="ts">
import ConfirmDialog from "../../base/ConfirmDialog.vue";
import { asOwner } from "./owner.ts";

defineProps<{ title: string; action: string; work(proof: string): Promise<unknown> }>();
</script>

<template>
  <ConfirmDialog :title :action :work="() => asOwner(work)"><slot /></ConfirmDialog>
</template>
