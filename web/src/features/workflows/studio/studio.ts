import { type InjectionKey, computed, inject, provide, proxyRefs, shallowRef, watch } from "vue";
import { BosunError } from "#contracts/errors.ts";
import type {
  StepKind,
  Workflow,
  WorkflowProblem,
  WorkflowStep,
} from "#contracts/workflow-format.ts";
import { toastError, toastNotice } from "../../../base/toasts.ts";
import { useAddressText } from "../../../base/useAddressText.ts";
import { t } from "../../../language/t.ts";
import * as edits from "../source/edits.ts";
import { type Outline, outlineOf, problemsOf } from "../source/outline.ts";
import { rewrite } from "../source/rewrite.ts";
import { type History, useHistory } from "./useHistory.ts";
import { useSettled } from "./useSettled.ts";

/** The text that is being worked on. Without `edit` it is only shown. */
export interface Subject {
  text(): string;
  /** What the graph falls back on, if the text is broken from the start. */
  saved?(): string | undefined;
  edit?(text: string): void;
}

/** A workflow's text, as the graph, the forms and the source share it. Its fields are reactive. */
export interface Studio {
  readonly text: string;
  /** The last one that could be drawn. */
  readonly workflow: Workflow | undefined;
  /** The text cannot be drawn, so only the source can mend it. */
  readonly broken: boolean;
  /** The graph has caught up with the text. */
  readonly current: boolean;
  readonly writable: boolean;
  readonly ids: string[];
  readonly lines: Outline["lines"];
  readonly problems: WorkflowProblem[];
  readonly step: WorkflowStep | undefined;
  readonly history: History;
  select(id: string | undefined): void;
  apply(edit: edits.Edit, burst?: string): boolean;
  add(kind: StepKind): void;
  toggle(from: string, to: string): void;
  rename(from: string, to: string): void;
  remove(id: string): void;
}

/** As the editor holds it. A version is stored as it was published. */
export function plainText(source: string): string {
  return source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

const key: InjectionKey<Studio> = Symbol("studio");

export function provideStudio(subject: Subject): Studio {
  const drawn = useSettled(subject.text);
  const checked = useSettled(subject.text);
  const outline = computed(() => outlineOf(drawn.value));
  const workflow = computed<Workflow | undefined>(
    (last) => outline.value.workflow ?? last ?? outlineOf(subject.saved?.() ?? "").workflow,
  );
  const ids = computed(() => workflow.value?.steps.map(({ id }) => id) ?? []);
  const history = useHistory(subject.text, (text) => subject.edit?.(text));

  // The address follows a moment later, and a form must never be between two steps.
  const inAddress = useAddressText("step");
  const selected = shallowRef(inAddress.value);
  watch(inAddress, (id) => (selected.value = id));
  function select(id = ""): void {
    if (id !== selected.value) inAddress.value = selected.value = id;
  }

  function apply(edit: edits.Edit, burst?: string): boolean {
    drawn.value = subject.text();
    const present = outline.value.workflow;
    const text = present && rewrite(subject.text(), edit(present));
    if (text !== undefined) history.change(text, burst && `${selected.value} ${burst}`);
    else {
      const message = t("That change would disturb other parts of the file.");
      toastError(new BosunError("invalid", message, t("Make it in the source.")));
    }
    drawn.value = subject.text();
    return text !== undefined;
  }

  const studio: Studio = proxyRefs({
    text: computed(() => subject.text()),
    workflow,
    broken: computed(() => outline.value.workflow === undefined),
    ids,
    lines: computed(() => outline.value.lines),
    problems: computed(() => problemsOf(checked.value)),
    step: computed(() => workflow.value?.steps.find(({ id }) => id === selected.value)),
    current: computed(() => drawn.value === subject.text()),
    writable: subject.edit !== undefined,
    history,
    select,
    apply,
    add(kind: StepKind) {
      const id = edits.freeName(kind, ids.value);
      if (apply(edits.addStep(id, kind, selected.value))) select(id);
    },
    toggle(from: string, to: string) {
      if (workflow.value && edits.wouldCycle(workflow.value, from, to))
        toastNotice(t("{from} already comes after {to}, so that would be a cycle.", { from, to }));
      else apply(edits.toggleNeed(from, to));
    },
    rename(from: string, to: string) {
      if (apply(edits.renameStep(from, to)) && selected.value === from) select(to);
    },
    remove(id: string) {
      if (apply(edits.removeStep(id)) && selected.value === id) select(undefined);
    },
  });
  provide(key, studio);
  return studio;
}

export function useStudio(): Studio {
  const studio = inject(key);
  if (!studio) throw new Error("This component belongs inside the studio");
  return studio;
}
