<script setup lang="ts">
import { Bot, ChevronDown, Lock, Plus, Timer, User, X } from "@lucide/vue";
import { useTemplateRef, watch } from "vue";
import { useRouter } from "vue-router";
import { person } from "#contracts/browser-view.ts";
import type { ViewTab } from "#contracts/browsing.ts";
import type { Input } from "#contracts/index.ts";
import BaseButton from "../../../base/BaseButton.vue";
import BaseMenu from "../../../base/BaseMenu.vue";
import BaseSpinner from "../../../base/BaseSpinner.vue";
import MenuItem from "../../../base/MenuItem.vue";
import { t } from "../../../language/t.ts";
import { ask, useBrowsing } from "../browsing.ts";

const props = defineProps<{ tabs: ViewTab[]; shown: string | undefined; busy: boolean }>();
defineEmits<{ choose: [tab: string]; open: [input: Input<"browsing.open">] }>();

const browsing = useBrowsing();
const router = useRouter();
const nameOf = ({ title, url }: ViewTab): string =>
  url === "about:blank" ? t("New tab") : title || url;
const list = useTemplateRef("list");
watch(
  [() => props.shown, list],
  () =>
    list.value?.querySelector(".shown")?.scrollIntoView({ block: "nearest", inline: "nearest" }),
  { flush: "post" },
);
const lock = (): unknown =>
  browsing.state?.lock === "none" ? router.push("/settings/browsing") : ask("browsing.lock", {});
</script>

<template>
  <div class="strip row">
    <nav ref="list" class="row" :aria-label="t('Browser tabs')">
      <div
        v-for="tab in tabs"
        :key="tab.id"
        class="tab row small"
        :class="{ shown: tab.id === shown }"
      >
        <button
          class="row grow"
          :aria-current="tab.id === shown"
          :title="`${nameOf(tab)} · ${browsing.ownerOf(tab)}`"
          @click="$emit('choose', tab.id)"
        >
          <BaseSpinner v-if="tab.loading" />
          <Bot v-else-if="tab.owner || tab.driver !== person" aria-hidden="true" />
          <component :is="tab.disposable ? Timer : User" v-else aria-hidden="true" />
          <span class="truncate">{{ nameOf(tab) }}</span>
        </button>
        <BaseButton
          look="quiet"
          :icon="X"
          :label="t('Close {name}', { name: nameOf(tab) })"
          @click="ask('browsing.close', { tab: tab.id })"
        />
      </div>
    </nav>
    <template v-if="!browsing.locked">
      <BaseButton
        look="quiet"
        :icon="Plus"
        :busy
        :label="t('New tab')"
        @click="$emit('open', {})"
      />
      <BaseMenu>
        <template #trigger>
          <BaseButton look="quiet" :icon="ChevronDown" :label="t('New tab in a profile')" />
        </template>
        <MenuItem
          v-for="{ id, name } in browsing.state?.profiles"
          :key="id"
          :icon="User"
          @select="$emit('open', { profile: id })"
        >
          {{ name }}
        </MenuItem>
        <MenuItem :icon="Timer" @select="$emit('open', { disposable: true })">{{
          t("Disposable")
        }}</MenuItem>
      </BaseMenu>
      <span class="grow" />
      <BaseButton look="quiet" :icon="Lock" :label="t('Lock personal tabs')" @click="lock" />
    </template>
  </div>
</template>

<style scoped>
.strip {
  gap: 0;
  padding: 0.375rem 0.5rem 0;
}

nav {
  gap: 0.125rem;
  overflow-x: auto;
}

.tab {
  flex: 0 1 12rem;
  gap: 0;
  width: 12rem;
  min-width: 6.5rem;
  border-radius: 0.5rem;
  color: var(--muted);
}

.tab > .grow {
  align-self: stretch;
  padding-left: 0.625rem;
}

.shown {
  background: var(--fill);
  color: var(--text);
}
</style>
