import { computed, reactive, shallowReactive } from "vue";

export interface History {
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  /** Changes that follow each other quickly under one `burst` are undone together. */
  change(text: string, burst?: string): void;
  undo(): void;
  redo(): void;
}

const mostSteps = 200;
const burstMilliseconds = 1000;

/** One history for the graph, the forms and the source, since all three change one text. */
export function useHistory(read: () => string, write: (text: string) => void): History {
  const past = shallowReactive<string[]>([]);
  const future = shallowReactive<string[]>([]);
  let last: { burst?: string; at: number } | undefined;

  function change(text: string, burst?: string): void {
    if (text === read()) return;
    const goesOn = burst && burst === last?.burst && Date.now() - last.at < burstMilliseconds;
    if (!goesOn && past.push(read()) > mostSteps) past.shift();
    future.length = 0;
    last = { burst, at: Date.now() };
    write(text);
  }

  function travel(from: string[], to: string[]): void {
    const text = from.pop();
    if (text === undefined) return;
    to.push(read());
    last = undefined;
    write(text);
  }

  return reactive({
    canUndo: computed(() => past.length > 0),
    canRedo: computed(() => future.length > 0),
    change,
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  });
}
