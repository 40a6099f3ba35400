import { useEventListener } from "@vueuse/core";
import { type Ref, reactive, ref } from "vue";
import type { Point } from "./layout.ts";

export interface Wiring {
  /** The step that a line is being drawn from. */
  from: string | undefined;
  readonly pointer: Point | undefined;
  end(to: string): void;
}

/** Drawing a line from one step to another: by a drag, by two clicks, or by keys. */
export function useWiring(
  canvas: Ref<HTMLElement | null>,
  zoom: () => number,
  join: (from: string, to: string) => void,
): Wiring {
  const pointer = ref<Point>();
  const wiring = reactive({ from: undefined as string | undefined, pointer, end });

  function end(to: string): void {
    if (wiring.from !== undefined && wiring.from !== to) join(wiring.from, to);
    wiring.from = undefined;
    pointer.value = undefined;
  }

  useEventListener("pointermove", ({ clientX, clientY }) => {
    const box = wiring.from === undefined ? undefined : canvas.value?.getBoundingClientRect();
    pointer.value = box && { x: (clientX - box.x) / zoom(), y: (clientY - box.y) / zoom() };
  });

  let isDrag = false;
  useEventListener(canvas, "pointerdown", ({ target }) => {
    const port = (target as Element).closest<HTMLElement>("[data-port]");
    isDrag = port !== null;
    if (port) wiring.from = port.dataset.port;
  });
  useEventListener("pointerup", ({ clientX, clientY }) => {
    const under = isDrag ? document.elementFromPoint(clientX, clientY) : undefined;
    isDrag = false;
    // Let go where it began, it was the first of two clicks.
    if (!under || under.closest<HTMLElement>("[data-port]")?.dataset.port === wiring.from) return;
    end(under.closest<HTMLElement>("[data-step]")?.dataset.step ?? wiring.from ?? "");
  });

  return wiring;
}
