<script setup lang="ts">
import { shallowRef } from "vue";
import type { ViewTab } from "#contracts/browsing.ts";
import type { Resource } from "#contracts/vault.ts";
import BaseButton from "../../../base/BaseButton.vue";
import BaseDialog from "../../../base/BaseDialog.vue";
import ErrorNote from "../../../base/ErrorNote.vue";
import { host } from "../../../host/calls.ts";
import { useAction } from "../../../host/useAction.ts";
import { t } from "../../../language/t.ts";
import { asOwner } from "../../vault/owner.ts";
import { fieldName } from "../../vault/words.ts";

const props = defineProps<{ tab: ViewTab }>();
const emit = defineEmits<{ close: [] }>();
// Fixed now, so that a page that moves on gets nothing that was chosen for this one.
const target = { tab: props.tab.id, origin: new URL(props.tab.url).origin };
const matches = shallowRef<Resource[]>();

const load = useAction(async () => {
  const found = await asOwner((proof) => host.call("vault.list", { proof, limit: 100_000 }));
  if (!found) return emit("close");
  matches.value = found.resources.filter(({ origins }) => origins.includes(target.origin));
});
void load.run();

/** Without a field, the whole login. */
const fill = useAction(({ id: resource, fields }: Resource, only?: string) =>
  asOwner(async (proof) => {
    const valueOf = async (field: string): Promise<string | undefined> => {
      if (!fields.includes(field)) return undefined;
      const wanted = { proof, resource, field, copy: true, code: field === "totp" };
      return (await host.call("vault.reveal", wanted)).value;
    };
    const values = only
      ? { value: await valueOf(only) }
      : { username: await valueOf("username"), password: await valueOf("password") };
    await host.call("browsing.fill", { ...target, ...values });
    emit("close");
  }),
);
</script>

<template>
  <BaseDialog
    v-if="matches || load.error"
    :title="t('Fill from the vault')"
    @close="$emit('close')"
  >
    <ul v-if="matches?.length" class="ruled">
      <li v-for="resource in matches" :key="resource.id" class="row wrap">
        <span class="name truncate"
          >{{ resource.label }} <span class="muted">{{ resource.detail }}</span></span
        >
        <BaseButton
          v-if="resource.fields.includes('password')"
          look="primary"
          @click="fill.run(resource)"
          >{{ t("Fill the login") }}</BaseButton
        >
        <BaseButton
          v-for="field in resource.fields"
          :key="field"
          :title="t('Into the field that has the focus')"
          @click="fill.run(resource, field)"
          >{{ fieldName(resource.kind, field) }}</BaseButton
        >
      </li>
    </ul>
    <p v-else-if="matches" class="muted">
      {{
        t("Nothing in the vault is for {origin}. Add that origin to a resource.", {
          origin: target.origin,
        })
      }}
    </p>
    <ErrorNote :error="fill.error ?? load.error" />
  </BaseDialog>
</template>

<style scoped>
.name {
  flex-basis: 100%;
}
</style>
