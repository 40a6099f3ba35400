<script setup lang="ts">
import { ArrowLeft, ArrowRight, House, PanelRight, RotateCw, Shield, X } from "@lucide/vue";
import { computed, ref, useTemplateRef, watch } from "vue";
import { person } from "#contracts/browser-view.ts";
import type { ViewTab } from "#contracts/browsing.ts";
import type { Input } from "#contracts/index.ts";
import BaseButton from "../../../base/BaseButton.vue";
import { t } from "../../../language/t.ts";
import { ask } from "../browsing.ts";
import PageMenus from "./PageMenus.vue";

const { tab } = defineProps<{ tab: ViewTab | undefined }>();
const emit = defineEmits<{ visit: [url: string] }>();
const side = defineModel<string>("side", { required: true });
const devTools = defineModel<boolean>("devTools", { required: true });

const field = useTemplateRef("field");
/** What is being typed, which a page that moves on must not replace. */
const typed = ref<string>();
const driven = computed(() => tab?.driver === person);
const address = computed(() => (tab?.url === "about:blank" ? "" : (tab?.url ?? "")));
const go = (to: Input<"browsing.go">["to"]): unknown =>
  tab && ask("browsing.go", { tab: tab.id, to });

function submit(): void {
  const url = typed.value ?? address.value;
  if (url) emit("visit", url);
}

watch(address, () => document.activeElement === field.value || (typed.value = undefined));
watch(
  () => tab?.id,
  () => (typed.value = undefined),
);
defineExpose({ focus: () => field.value?.focus() });
</script>

<template>
  <div class="bar row wrap">
    <BaseButton
      look="quiet"
      :icon="ArrowLeft"
      :label="t('Back')"
      :disabled="!driven || !tab?.canGoBack"
      @click="go('back')"
    />
    <BaseButton
      look="quiet"
      :icon="ArrowRight"
      :label="t('Forward')"
      :disabled="!driven || !tab?.canGoForward"
      @click="go('forward')"
    />
    <BaseButton
      look="quiet"
      :icon="tab?.loading ? X : RotateCw"
      :label="tab?.loading ? t('Stop loading') : t('Reload')"
      :disabled="!driven"
      @click="go(tab?.loading ? 'stop' : 'reload')"
    />
    <BaseButton
      look="quiet"
      :icon="House"
      :label="t('Home page')"
      :disabled="!driven"
      @click="go('home')"
    />
    <form class="row" @submit.prevent="submit">
      <BaseButton
        look="quiet"
        :icon="Shield"
        :label="t('Trust and filtering')"
        :disabled="!tab"
        @click="side = 'trust'"
      />
      <input
        ref="field"
        class="grow small"
        :value="typed ?? address"
        :aria-label="t('Address')"
        :placeholder="t('Search, or enter an address')"
        autocapitalize="off"
        autocomplete="off"
        enterkeyhint="go"
        spellcheck="false"
        @input="typed = field?.value"
        @focus="field?.select()"
        @keydown.esc="typed = undefined"
      />
    </form>
    <PageMenus v-if="tab" v-model:side="side" v-model:dev-tools="devTools" :tab :driven />
    <BaseButton
      class="toggle"
      look="quiet"
      :icon="PanelRight"
      :label="t('Show or hide the side panel')"
      :aria-expanded="side !== ''"
      @click="side = side ? '' : tab && !driven ? 'actions' : 'bookmarks'"
    />
  </div>
</template>

<style scoped>
.bar {
  gap: 0.125rem;
  padding: 0.375rem 0.5rem;
}

form {
  flex: 1 1 10rem;
  gap: 0;
  border: var(--hairline);
  border-radius: 0.5rem;
  background: var(--sunken);
}

input {
  height: 1.875rem;
  padding-inline: 0.25rem;
  text-overflow: ellipsis;
}

@container browser (max-width: 32rem) {
  /* Eight buttons for thumbs just fill a small phone. */
  .bar {
    column-gap: 0;
    padding-inline: 0.25rem;
  }

  form {
    flex-basis: calc(100% - 4rem);
  }

  form,
  .toggle {
    order: 1;
  }
}
</style>
