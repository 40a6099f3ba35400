import { computed, reactive, shallowReactive, watch } from "vue";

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

  // Undoing past a change from elsewhere, such as an agent's, would silently drop that change.
  let own = read();
  watch(read, (text) => {
    if (text !== own) past.length = future.length = 0;
  });

  function change(text: string, burst?: string): void {
    if (text === read()) return;
    const goesOn = burst && burst === last?.burst && Date.now() - last.at < burstMilliseconds;
    if (!goesOn && past.push(read()) > mostSteps) past.shift();
    future.length = 0;
    last = { burst, at: Date.now() };
    write((own = text));
  }

  function travel(from: string[], to: string[]): void {
    const text = from.pop();
    if (text === undefined) return;
    to.push(read());
    last = undefined;
    write((own = text));
  }

  return reactive({
    canUndo: computed(() => past.length > 0),
    canRedo: computed(() => future.length > 0),
    change,
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  });
}
