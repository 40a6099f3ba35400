import { browsingLimits } from "#contracts/browser-view.ts";
import type { Bookmark } from "#contracts/browsing.ts";
import { BosunError } from "#contracts/errors.ts";
import { newId } from "#runtime/ids.ts";
import type { Collection } from "#runtime/store/collection.ts";
import { pageAddressOf } from "../address.ts";
import type { Parts } from "../parts.ts";

function folderOf(typed: string): string {
  const names = typed.split("/").map((name) => name.trim());
  return names.filter(Boolean).join("/");
}

export function serveLibrary(parts: Parts, bookmarks: Collection<Bookmark>): void {
  const { service, lock, history, news } = parts;

  service.handle("browsing.bookmarks", () => {
    lock.pass();
    return bookmarks.all();
  });

  service.handle(
    "browsing.bookmark",
    ({ id = newId(), url: typed, title, folder, pinned }, call) => {
      lock.pass();
      const url = pageAddressOf(typed);
      const count =
        service.store.sql<number>("SELECT count(data) FROM bookmarks").pluck().get() ?? 0;
      if (count >= browsingLimits.bookmarks && !bookmarks.get(id))
        throw new BosunError("conflict", `You have ${count} bookmarks.`, "Remove some first.");
      const bookmark = { id, url, title: title || url, folder: folderOf(folder), pinned };
      call.commit(() => (bookmarks.put(bookmark), bookmark));
      news.emit("bookmarks");
      return bookmark;
    },
  );

  service.handle("browsing.removeBookmark", ({ id }, call) => {
    lock.pass();
    if (!bookmarks.get(id)) throw new BosunError("not_found", "There is no such bookmark.");
    call.commit(() => (bookmarks.remove(id), {}));
    news.emit("bookmarks");
    return {};
  });

  service.handle("browsing.history", (search) => {
    if (search.scope === "user") lock.pass();
    return history.search(search);
  });

  service.handle("browsing.clearHistory", ({ scope }, call) => {
    if (scope === "user") lock.pass();
    return call.commit(() => ({ cleared: history.clear(scope) }));
  });
}
