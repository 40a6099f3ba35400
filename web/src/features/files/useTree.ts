import { useLocalStorage } from "@vueuse/core";
import {
  type ComputedRef,
  type EffectScope,
  computed,
  effectScope,
  onScopeDispose,
  shallowReactive,
  watch,
} from "vue";
import type { BosunError } from "#contracts/errors.ts";
import { fileScope } from "#contracts/file-scope.ts";
import type { Entry } from "#contracts/files.ts";
import { byName } from "#contracts/name-order.ts";
import { type FeedRows, useFeed } from "../../host/useFeed.ts";
import type { Explorer } from "./explorer.ts";
import { folderOf } from "./paths.ts";

export interface TreeRow extends Entry {
  path: string;
  level: number;
  /** Its place among its siblings, from 1, and their number. */
  position: number;
  siblings: number;
  expanded: boolean;
  loading: boolean;
  error?: BosunError;
}

interface Followed {
  scope: EffectScope;
  feed: FeedRows<Entry>;
  sorted: ComputedRef<Entry[]>;
}

export const showIgnored = useLocalStorage("bosun.files.ignored", false, { writeDefaults: false });

function inOrder(first: Entry, second: Entry): number {
  if (first.kind === second.kind) return byName(first.id, second.id);
  return first.kind === "folder" ? -1 : 1;
}

export function expandTo({ expanded }: Explorer, path: string): void {
  for (let folder = folderOf(path); folder; folder = folderOf(folder.slice(0, -1)))
    expanded.add(folder.slice(0, -1));
}

/** The rows of a project's tree. Only the folders whose insides show are followed. */
export function useTree(
  cwd: string,
  expanded: Set<string>,
): { rows: ComputedRef<TreeRow[]>; top: FeedRows<Entry> } {
  const followed = shallowReactive(new Map<string, Followed>());

  function follow(path: string): Followed {
    const scope = effectScope(true);
    const feed = scope.run(() => useFeed("files.list", fileScope(cwd, path))) as FeedRows<Entry>;
    const folder = { scope, feed, sorted: computed(() => feed.all.value.toSorted(inOrder)) };
    followed.set(path, folder);
    return folder;
  }

  function* rowsIn(folder: string, level: number): Generator<TreeRow> {
    const all = followed.get(folder)?.sorted.value ?? [];
    const entries = all.filter(({ ignored }) => showIgnored.value || !ignored);
    for (const [index, entry] of entries.entries()) {
      const path = folder ? `${folder}/${entry.id}` : entry.id;
      const open = entry.kind === "folder" && expanded.has(path);
      const feed = followed.get(path)?.feed;
      const error = feed?.error.value;
      const place = { path, level, position: index + 1, siblings: entries.length };
      yield {
        ...entry,
        ...place,
        expanded: open,
        loading: open && !feed?.loaded.value && !error,
        error,
      };
      if (open) yield* rowsIn(path, level + 1);
    }
  }

  const top = follow("").feed;
  const rows = computed(() => [...rowsIn("", 1)]);
  watch(rows, (now) => {
    const wanted = new Set(["", ...now.filter((row) => row.expanded).map(({ path }) => path)]);
    for (const path of wanted) if (!followed.has(path)) follow(path);
    for (const [path, { scope }] of followed) {
      if (wanted.has(path)) continue;
      scope.stop();
      followed.delete(path);
    }
  });
  onScopeDispose(() => followed.forEach(({ scope }) => scope.stop()));

  return { rows, top };
}
