<script setup lang="ts">
import type { Review } from "#contracts/vault-use.ts";
import { t } from "../../language/t.ts";
import TextBlock from "../code/TextBlock.vue";
import { revealHidden } from "../permissions/revealHidden.ts";
import { useSessions } from "../sessions/sessions.ts";
import ReviewFile from "./ReviewFile.vue";

const { review } = defineProps<{ review: Review; agent: string }>();
const { action, actor, bindings } = review;
const sessions = useSessions();

/** A line end inside one word must not pass for the start of another. */
const exact = (word: string): string => revealHidden(word).replaceAll("\n", "\\n") || '""';
</script>

<template>
  <dl>
    <dt>{{ t("Asked by") }}</dt>
    <dd>
      {{ agent }}
      <span v-if="actor.session" class="muted"
        >· {{ sessions.get(actor.session)?.title ?? actor.session }}</span
      >
    </dd>
    <template v-if="action.type === 'run'">
      <template v-if="action.machine">
        <dt>{{ t("Machine") }}</dt>
        <dd>
          <strong>{{ action.machine.name }}</strong>
          <span class="muted"> · {{ exact(action.machine.address) }}</span>
        </dd>
      </template>
      <dt>{{ t("Program") }}</dt>
      <dd>
        <code>{{ exact(action.program) }}</code>
      </dd>
      <dt>{{ t("Arguments") }}</dt>
      <dd class="words row wrap">
        <code v-for="(arg, index) in action.args" :key="index">{{ exact(arg) }}</code>
        <span v-if="action.args.length === 0" class="muted">{{ t("No arguments") }}</span>
      </dd>
      <dt>{{ t("Folder") }}</dt>
      <dd>
        <code>{{ exact(action.cwd) }}</code>
      </dd>
    </template>
    <template v-else-if="action.type === 'fill'">
      <dt>{{ t("Sent to") }}</dt>
      <dd>
        <code>{{ action.origin }}</code>
      </dd>
    </template>
    <template v-else>
      <dt>{{ t("Sent to") }}</dt>
      <dd>
        <code>{{ action.method }} {{ action.url }}</code>
      </dd>
      <dt v-if="Object.keys(action.headers).length">{{ t("Headers") }}</dt>
      <dd v-for="(value, name) in action.headers" :key="name">
        <code>{{ name }}: {{ value }}</code>
      </dd>
    </template>
    <dt>{{ t("Secrets used") }}</dt>
    <dd v-for="({ label, field, into }, index) in bindings" :key="index">
      <strong>{{ label }}</strong> · {{ field }} → <code>{{ into }}</code>
    </dd>
    <template v-if="action.type !== 'fill'">
      <dt>{{ t("Time limit") }}</dt>
      <dd>{{ t("{seconds}s", { seconds: action.timeout }) }}</dd>
    </template>
    <template v-if="action.type === 'run'">
      <dt>{{ t("Other variables") }}</dt>
      <dd v-for="(value, name) in action.environment" :key="name" class="muted">
        <code>{{ name }}={{ value }}</code>
      </dd>
      <dt>{{ t("Checked files") }}</dt>
      <dd v-for="(file, index) in action.files" :key="index"><ReviewFile :file /></dd>
    </template>
    <template v-else-if="action.type === 'call' && action.body">
      <dt>{{ t("Request body") }}</dt>
      <dd><TextBlock :label="t('Request body')" :text="revealHidden(action.body)" /></dd>
    </template>
  </dl>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: max-content minmax(0, 1fr);
  gap: 0.375rem 1rem;
  align-items: baseline;
  margin: 0;
}

dt {
  grid-column: 1;
  color: var(--muted);
  font-size: var(--size-small);
}

dd {
  grid-column: 2;
  margin: 0;
  overflow-wrap: anywhere;
}

code {
  white-space: pre-wrap;
}

.words {
  gap: 0.25rem;
}

.words code {
  padding-inline: 0.375rem;
  border: var(--hairline);
  border-radius: var(--radius-small);
  background: var(--sunken);
  unicode-bidi: isolate;
}

@media (width < 30rem) {
  dl {
    grid-template-columns: minmax(0, 1fr);
    gap: 0.125rem;
  }

  dt {
    margin-top: 0.375rem;
  }

  dd {
    grid-column: 1;
  }
}
</style>
