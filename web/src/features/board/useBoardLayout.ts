import { computed, reactive } from "vue";
import { movedTo, useDragOrder, useDragSwap } from "../../base/reorder.ts";
import { useArrangement } from "../panels/arrangement.ts";
import { type Column, columns } from "./columns.ts";

export interface BoardLayout {
  columns: Column[];
  monitorAbove: boolean;
  move(id: string, onto: string): void;
  swap(): void;
  dragColumn: ReturnType<typeof useDragOrder>;
  dragMonitor: ReturnType<typeof useDragSwap>;
}

/** The order of the columns, and whether the monitor is above them or below. */
export function useBoardLayout(hasCards: (column: Column) => boolean): BoardLayout {
  const arrangement = useArrangement();
  const rank = ({ id }: Column): number => arrangement.changes.columns.indexOf(id);
  const ordered = computed(() => columns.toSorted((first, second) => rank(first) - rank(second)));

  function move(id: string, onto: string): void {
    const ids: string[] = ordered.value.map((column) => column.id);
    arrangement.changes.columns = movedTo(ids, id, onto);
  }

  function swap(): void {
    arrangement.changes.monitorAbove = !arrangement.changes.monitorAbove;
  }

  return reactive({
    columns: computed(() => ordered.value.filter((column) => column.whenEmpty || hasCards(column))),
    monitorAbove: computed(() => arrangement.changes.monitorAbove),
    move,
    swap,
    dragColumn: useDragOrder(move),
    dragMonitor: useDragSwap(swap),
  });
}
