<script setup lang="ts">
import { Settings } from "@lucide/vue";
import BaseButton from "../../base/BaseButton.vue";
import { useAddressText } from "../../base/useAddressText.ts";
import { t } from "../../language/t.ts";
import PageHeader from "../shell/PageHeader.vue";
import BrowserFrame from "./frame/BrowserFrame.vue";

const tab = useAddressText("tab");
const side = useAddressText("side");
</script>

<template>
  <PageHeader :title="t('Browser')">
    <h1 class="grow">{{ t("Browser") }}</h1>
    <BaseButton
      look="quiet"
      :icon="Settings"
      to="/settings/browsing"
      :label="t('Browser settings')"
    />
  </PageHeader>
  <BrowserFrame v-model:chosen="tab" v-model:side="side" />
</template>
