<script setup lang="ts">
import { CircleAlert, CircleCheck } from "@lucide/vue";
import { computed, nextTick, shallowRef, useTemplateRef, watch } from "vue";
import { t } from "../../../language/t.ts";
import CodeEditor from "../../editor/CodeEditor.vue";
import { stepAt } from "../source/outline.ts";
import { looks } from "./looks.ts";
import { marks, ties } from "./marks.ts";
import { useStudio } from "./studio.ts";

defineProps<{ path: string; compareWith?: string }>();
const studio = useStudio();
const pane = useTemplateRef("pane");

const chosen = computed(() => studio.lines.get(studio.step?.id ?? ""));
const caret = shallowRef({ line: chosen.value?.first, column: 1 });
const tied = ties(
  studio.history,
  (line) => studio.current && !studio.broken && studio.select(stepAt(studio.lines, line)),
);
const marked = computed(() => marks(studio.problems, chosen.value));
const extra = computed(() => [looks, tied, marked.value]);

async function goTo(line: number | undefined, column = 1): Promise<void> {
  // The editor moves only when its place changes, and the user may have scrolled away since.
  caret.value = { line: undefined, column };
  await nextTick();
  caret.value = { line, column };
}

const editor = (): HTMLElement | null | undefined => pane.value?.querySelector(".cm-content");

watch(
  () => studio.step?.id,
  () => document.activeElement === editor() || goTo(chosen.value?.first),
);

async function show({ line, column, step }: (typeof studio.problems)[number]): Promise<void> {
  editor()?.focus();
  if (!studio.broken) studio.select(step);
  await goTo(line, column);
}
</script>

<template>
  <section ref="pane" class="source" :aria-label="t('Source')">
    <CodeEditor
      :place="{ path, ...caret }"
      :text="studio.text"
      :compare-with
      :editable="studio.writable"
      :extra
      wrap
      @edit="studio.history.change($event, 'source')"
    />
    <ul v-if="studio.problems.length > 0" class="problems small" :aria-label="t('Problems')">
      <li v-for="(problem, index) in studio.problems" :key="index">
        <button type="button" class="row" @click="show(problem)">
          <CircleAlert aria-hidden="true" />
          <span class="grow truncate">{{ problem.message }}</span>
          <span class="muted">{{ t("Line {line}", { line: problem.line }) }}</span>
        </button>
      </li>
    </ul>
    <p v-else class="problems sound row muted small">
      <CircleCheck aria-hidden="true" />{{ t("No problems") }}
    </p>
  </section>
</template>

<style scoped>
.source {
  display: flex;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}

.problems {
  flex: none;
  max-height: 7.5rem;
  padding: 0;
  border-top: var(--hairline);
  overflow-y: auto;
  list-style: none;
}

.problems button,
.sound {
  width: 100%;
  padding: 0.375rem 0.875rem;
}

.problems button:hover {
  background: var(--fill);
}

.problems .lucide {
  color: var(--danger);
}

.sound .lucide {
  color: var(--success);
}

.source :deep(.cm-reference) {
  color: var(--code-token-keyword);
}

.source :deep(.cm-chosen) {
  box-shadow: inset 2px 0 var(--accent);
}

.source :deep(.cm-faulty),
.source :deep(.cm-problem) {
  background: var(--danger-fill);
  box-shadow: inset 2px 0 var(--danger);
}

.source :deep(.cm-problem) {
  padding: 0.125rem 0.75rem 0.375rem;
  color: var(--danger);
  font: var(--size-small) / 1.4 var(--sans);
}
</style>
