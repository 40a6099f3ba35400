import { clamp, useElementSize, useEventListener } from "@vueuse/core";
import { type Ref, computed, nextTick, reactive, ref } from "vue";
import type { Layout } from "./layout.ts";

export interface Viewport {
  readonly zoom: number;
  zoomBy(factor: number): void;
  fit(): void;
}

const smallest = 0.1;
/** Left to itself the graph shrinks to fit, but only while it can still be read. */
const readable = 0.75;

/** Zooms a graph inside an element that scrolls, and lets its background be dragged. */
export function useViewport(scroller: Ref<HTMLElement | null>, layout: Ref<Layout>): Viewport {
  const { width, height } = useElementSize(scroller);
  const chosen = ref<number>();
  const fitting = computed(() =>
    Math.min(width.value / layout.value.width, height.value / layout.value.height, 1),
  );
  const usual = computed(() =>
    fitting.value >= readable
      ? fitting.value
      : clamp(width.value / layout.value.width || 1, readable, 1),
  );
  const zoom = computed(() => chosen.value ?? usual.value);

  async function zoomTo(wanted: number): Promise<void> {
    const element = scroller.value;
    if (!element) return;
    const across = (element.scrollLeft + width.value / 2) / element.scrollWidth;
    const down = (element.scrollTop + height.value / 2) / element.scrollHeight;
    chosen.value = clamp(wanted, smallest, 2);
    await nextTick();
    element.scrollTo(
      across * element.scrollWidth - width.value / 2,
      down * element.scrollHeight - height.value / 2,
    );
  }

  function onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    void zoomTo(zoom.value * Math.exp(-clamp(event.deltaY, -20, 20) / 100));
  }

  let isPanning = false;
  useEventListener(scroller, "wheel", onWheel, { passive: false });
  useEventListener(scroller, "pointerdown", ({ target, pointerType }) => {
    const isBackground = target !== scroller.value && !(target as Element).closest("button");
    isPanning = pointerType === "mouse" && isBackground;
  });
  useEventListener("pointerup", () => (isPanning = false));
  useEventListener("pointermove", ({ movementX, movementY }) => {
    if (isPanning) scroller.value?.scrollBy(-movementX, -movementY);
  });

  return reactive({
    zoom,
    zoomBy: (factor: number) => void zoomTo(zoom.value * factor),
    fit: () => void zoomTo(fitting.value),
  });
}
