<script setup lang="ts">
import { computed } from "vue";
import BaseButton from "../../../base/BaseButton.vue";
import BaseNote from "../../../base/BaseNote.vue";
import HintText from "../../../base/HintText.vue";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";

const { machine } = defineProps<{ machine: string; live: boolean }>();
const links = useFeed("links.list");
const link = computed(() => links.get(machine));
// Why it fails again shows in the link's row.
const retry = useAction(() => host.call("links.connect", { machine }));
</script>

<template>
  <div class="link row">
    <BaseNote level="warning" class="grow">
      <p>
        <strong>{{ t("The link to {machine} is down.", { machine }) }}</strong>
        {{
          live
            ? t("The agent was not stopped, and this page catches up when the link is back.")
            : ""
        }}
        {{ t("What you send or answer is kept until then.") }}
      </p>
      <p v-if="link?.reason">{{ link.reason }} <HintText v-if="link.hint" :text="link.hint" /></p>
    </BaseNote>
    <BaseButton :busy="retry.busy" @click="retry.run()">{{ t("Reconnect now") }}</BaseButton>
  </div>
</template>

<style scoped>
.link {
  flex-wrap: wrap;
  justify-content: flex-end;
}

.link > :first-child {
  flex-basis: 16rem;
}

strong {
  color: var(--text);
  font-weight: 600;
}
</style>
