<script setup lang="ts">
import { ArrowRight, X } from "@lucide/vue";
import { computed, ref } from "vue";
import BaseButton from "../../base/BaseButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import PageSection from "../../base/PageSection.vue";
import TextField from "../../base/TextField.vue";
import { toastError } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";

const { machine } = defineProps<{ machine: string }>();

const feed = useFeed("ports.list");
const forwards = computed(() => feed.all.value.filter((each) => each.machine === machine));
const there = ref("");
const here = ref("");

const forward = useAction(async () => {
  const local = here.value ? Number(here.value) : undefined;
  await host.call("ports.forward", { machine, port: Number(there.value), local });
  there.value = here.value = "";
});
</script>

<template>
  <PageSection
    :title="t('Forwarded ports')"
    :description="
      t(
        'Reach a server that runs there at localhost on this computer. It comes back with the link.',
      )
    "
  >
    <ul v-if="forwards.length" class="ruled">
      <li v-for="{ id, port, local, problem } in forwards" :key="id" class="row wrap">
        <a :href="`http://localhost:${local}/`" target="_blank" rel="noreferrer" translate="no"
          >localhost:{{ local }}</a
        >
        <ArrowRight class="muted" aria-hidden="true" />
        <span class="grow truncate">{{ machine }}:{{ port }}</span>
        <BaseButton
          look="quiet"
          :icon="X"
          :label="t('Stop forwarding port {port}', { port: String(port) })"
          @click="host.call('ports.close', { machine, port }).catch(toastError)"
        />
        <ErrorNote v-if="problem" class="problem" :error="{ message: problem }" />
      </li>
    </ul>
    <form class="row wrap" @submit.prevent="forward.run()">
      <TextField
        v-model="there"
        type="number"
        min="1"
        max="65535"
        :label="t('Port there')"
        required
      />
      <TextField
        v-model="here"
        type="number"
        min="1"
        max="65535"
        :label="t('Port here')"
        :placeholder="t('The same, if free')"
      />
      <BaseButton type="submit" :busy="forward.busy">{{ t("Forward") }}</BaseButton>
    </form>
    <ErrorNote :error="forward.error ?? feed.error.value" />
  </PageSection>
</template>

<style scoped>
form {
  align-items: end;
}

.problem {
  width: 100%;
}
</style>
