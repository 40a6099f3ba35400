import {
  type StepKind,
  Workflow,
  type WorkflowInput,
  WorkflowStep,
} from "#contracts/workflow-format.ts";
import { Graph } from "#contracts/workflow-source/graph.ts";

// What the graph and the forms do to a workflow. `rewrite` then carries it into the text.

export type Edit = (workflow: Workflow) => Workflow;

/** A new key goes where the format lists it. An undefined value takes its key away. */
function changed<Value extends object>(value: Value, change: Partial<Value>, order: object): Value {
  const place = (key: string): number => Object.keys(order).indexOf(key);
  const entries = Object.entries(value);
  for (const entry of Object.entries(change)) {
    const present = entries.findIndex(([key]) => key === entry[0]);
    const before = entries.findIndex(([key], index) => index > 0 && place(key) > place(entry[0]));
    if (present >= 0) entries[present] = entry;
    else entries.splice(before < 0 ? entries.length : before, 0, entry);
  }
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined)) as Value;
}

function eachStep(change: (step: WorkflowStep) => Partial<WorkflowStep>): Edit {
  return (workflow) => ({
    ...workflow,
    steps: workflow.steps.map((step) => changed(step, change(step), WorkflowStep.shape)),
  });
}

const needing = (needs: string[]): Partial<WorkflowStep> => ({
  needs: needs.length > 0 ? [...new Set(needs)] : undefined,
});

export function setWorkflow(change: Partial<Workflow>): Edit {
  return (workflow) => changed(workflow, change, Workflow.shape);
}

export function setStep(id: string, change: Partial<WorkflowStep>): Edit {
  return eachStep((step) => (step.id === id ? change : {}));
}

export function freeName(stem: string, taken: string[], joint = "-"): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = stem + joint + number;
  return name;
}

const bodies: Record<StepKind, Partial<WorkflowStep>> = {
  agent: { prompt: "" },
  command: { run: [""] },
  approval: { approval: "" },
};

/** In the file it follows the step that it needs, or else comes last. */
export function addStep(id: string, kind: StepKind, after?: string): Edit {
  return (workflow) => {
    const index = workflow.steps.findIndex((step) => step.id === after) + 1;
    const step = { id, ...(index > 0 && needing([after ?? ""])), ...bodies[kind] };
    return { ...workflow, steps: workflow.steps.toSpliced(index || Infinity, 0, step) };
  };
}

/** The steps that needed it take over its needs, so that their order holds. */
export function removeStep(id: string): Edit {
  return (workflow) => {
    const inherited = workflow.steps.find((step) => step.id === id)?.needs ?? [];
    const others = { ...workflow, steps: workflow.steps.filter((step) => step.id !== id) };
    return eachStep(({ needs }) => {
      if (!needs?.includes(id)) return {};
      const gained = inherited.filter((need) => !needs.includes(need));
      return needing(needs.flatMap((need) => (need === id ? gained : need)));
    })(others);
  };
}

export function toggleNeed(from: string, to: string): Edit {
  return eachStep(({ id, needs = [] }) => {
    if (id !== to) return {};
    return needing(needs.includes(from) ? needs.filter((need) => need !== from) : [...needs, from]);
  });
}

export function wouldCycle({ steps }: Workflow, from: string, to: string): boolean {
  const graph = new Graph(steps);
  return !graph.needsOf(to).includes(from) && graph.onwardFrom([to]).has(from);
}

export function renameStep(from: string, to: string): Edit {
  const renamed = (id: string): string => (id === from ? to : id);
  const rename = eachStep(({ id, needs }) => ({ id: renamed(id), needs: needs?.map(renamed) }));
  return (workflow) => redirect(rename(workflow), `steps.${from}`, `steps.${to}`);
}

/** With no input, takes it away. */
export function setInput(name: string, input?: WorkflowInput): Edit {
  return (workflow) => {
    const inputs = changed(workflow.inputs ?? {}, { [name]: input && changed(input, {}, {}) }, {});
    return setWorkflow({ inputs: Object.keys(inputs).length > 0 ? inputs : undefined })(workflow);
  };
}

export function renameInput(from: string, to: string): Edit {
  return (workflow) => {
    const inputs = renameKey(workflow.inputs ?? {}, from, to);
    return redirect({ ...workflow, inputs }, `inputs.${from}`, `inputs.${to}`);
  };
}

export function renameKey<Value>(
  record: Record<string, Value>,
  from: string,
  to: string,
): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key === from ? to : key, value]),
  );
}

/** Changes the references that begin with a path. Prose and quoted text that look alike stay. */
function redirect(workflow: Workflow, from: string, to: string): Workflow {
  const inExpression = (text: string): string =>
    text.replace(/'[^']*'|"[^"]*"|[\w\u00c0-\uffff.-]+/g, (word) =>
      `${word}.`.startsWith(`${from}.`) ? to + word.slice(from.length) : word,
    );
  function visit(value: unknown, key?: string): unknown {
    if (typeof value === "string")
      return key === "if" ? inExpression(value) : value.replace(/\$\{\{.*?\}\}/gs, inExpression);
    if (Array.isArray(value)) return value.map((item) => visit(item));
    if (typeof value !== "object" || !value) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [name, visit(each, name)]),
    );
  }
  return visit(workflow) as Workflow;
}
