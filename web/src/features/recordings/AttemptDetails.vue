<script setup lang="ts">
import { computedAsync } from "@vueuse/core";
import { computed, shallowRef } from "vue";
import { useRouter } from "vue-router";
import { describeStep, pausesIn } from "#contracts/step-wording.ts";
import type { TaughtRow } from "#contracts/taught.ts";
import BaseBadge from "../../base/BaseBadge.vue";
import BaseButton from "../../base/BaseButton.vue";
import BaseMenu from "../../base/BaseMenu.vue";
import BaseNote from "../../base/BaseNote.vue";
import ConfirmButton from "../../base/ConfirmButton.vue";
import ErrorNote from "../../base/ErrorNote.vue";
import MenuItem from "../../base/MenuItem.vue";
import { toastError } from "../../base/toasts.ts";
import { formatDuration } from "../../format/time.ts";
import { host } from "../../host/calls.ts";
import { useAction } from "../../host/useAction.ts";
import { useFeed } from "../../host/useFeed.ts";
import { t } from "../../language/t.ts";
import { fileNameOf, saveFile } from "../inspection/saveFile.ts";
import { revealHidden } from "../permissions/revealHidden.ts";
import DetailPage from "../tasks/DetailPage.vue";
import AttemptComparison from "./AttemptComparison.vue";
import AttemptLinks from "./AttemptLinks.vue";
import { gapNames, nameOfAttempt, stateNames } from "./wording.ts";

const { id } = defineProps<{ id: string }>();
const router = useRouter();
const feed = useFeed("attempts.list");
const row = computed(() => feed.get(id));
const record = computedAsync(
  async () => row.value && host.call("attempts.get", { attempt: id }),
  undefined,
  { onError: toastError },
);
const shelf = useFeed("taught.list");
const replacing = shallowRef<TaughtRow>();
const pauses = computed(() => pausesIn(record.value?.events ?? []));
const others = computed(() => feed.all.value.filter((each) => each.id !== id && each.endedAt));

const action = useAction((work: () => Promise<unknown>) => work());
const finish = (): Promise<unknown> => host.call("attempts.finish", { attempt: id });

function timingOf({ hash, milliseconds }: { hash: string; milliseconds: number }): string {
  const [pause, took] = [pauses.value.get(hash), formatDuration(milliseconds)];
  return pause === undefined
    ? took
    : t("{took}, after a pause of {pause}", { took, pause: formatDuration(pause) });
}

async function teach(replaced?: string): Promise<void> {
  const taught = await host.call("taught.create", { attempt: id, taught: replaced });
  await router.push(`/recordings/taught/${taught.id}`);
}

async function save(): Promise<void> {
  const { text } = await host.call("attempts.export", { attempt: id });
  saveFile(fileNameOf(`attempt-${id}`, "json"), text);
}

async function remove(): Promise<void> {
  await host.call("attempts.delete", { attempt: id });
  await router.replace("/recordings");
}
</script>

<template>
  <DetailPage :title="row && nameOfAttempt(row)" :feed back="/recordings">
    <div v-if="row" class="stack">
      <div class="row wrap">
        <BaseBadge>{{ stateNames[row.state]() }}</BaseBadge>
        <BaseButton v-if="!row.endedAt" look="primary" @click="action.run(finish)">
          {{ t("Finish the attempt") }}
        </BaseButton>
        <BaseButton v-if="row.state === 'complete'" look="primary" @click="action.run(teach)">
          {{ t("Teach a workflow") }}
        </BaseButton>
        <BaseMenu v-if="row.state === 'complete' && shelf.all.value.length > 0">
          <template #trigger>
            <BaseButton>{{ t("Replace a workflow’s steps") }}</BaseButton>
          </template>
          <MenuItem v-for="each in shelf.all.value" :key="each.id" @select="replacing = each">
            {{ each.name }}
          </MenuItem>
        </BaseMenu>
        <BaseButton @click="action.run(save)">{{ t("Export") }}</BaseButton>
        <ConfirmButton v-if="row.endedAt" :label="t('Delete')" @confirm="action.run(remove)" />
      </div>
      <div v-if="replacing" class="row wrap small">
        {{ t("The steps and inputs of {name} will be lost.", { name: replacing.name }) }}
        <BaseButton @click="action.run(() => teach(replacing?.id))">{{ t("Replace") }}</BaseButton>
        <BaseButton look="quiet" @click="replacing = undefined">{{ t("Cancel") }}</BaseButton>
      </div>
      <ErrorNote :error="action.error" />
      <AttemptLinks :attempt="id" />
      <BaseNote v-for="fault in row.endedAt ? record?.faults : []" :key="fault" level="warning">
        {{ fault }}
      </BaseNote>
      <ol class="small">
        <template v-for="event in record?.events" :key="event.hash">
          <li v-if="event.kind === 'step'">
            {{ revealHidden(describeStep(event.step)) }}
            <span class="muted">· {{ timingOf(event) }}</span>
            <BaseNote v-if="event.reason" level="warning">{{ event.reason }}</BaseNote>
          </li>
          <li v-else-if="event.kind === 'gap'">
            <BaseNote level="warning">{{ gapNames[event.gap]() }}</BaseNote>
          </li>
        </template>
      </ol>
      <details class="muted small">
        <summary>{{ t("Checksum of this record") }}</summary>
        <p class="mono hash" translate="no">SHA-256 {{ record?.events.at(-1)?.hash }}</p>
      </details>
    </div>
    <AttemptComparison v-if="row?.endedAt" :candidate="id" :others />
  </DetailPage>
</template>

<style scoped>
ol {
  padding-left: 2rem;
  list-style: decimal;
}

li,
.hash {
  padding-block: 0.25rem;
  overflow-wrap: anywhere;
}
</style>
