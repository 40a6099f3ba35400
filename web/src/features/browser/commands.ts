import { Bookmark, Download, Globe, History, Lock, Plus } from "@lucide/vue";
import { t } from "../../language/t.ts";
import type { Command } from "../commands/command.ts";

export const browserCommands = {
  open: { id: "go.browser", title: () => t("Open the browser"), group: "go", icon: Globe },
  newTab: { id: "browser.newTab", title: () => t("New browser tab"), group: "app", icon: Plus },
  lock: { id: "browser.lock", title: () => t("Lock personal tabs"), group: "app", icon: Lock },
  bookmarks: { id: "go.bookmarks", title: () => t("Open bookmarks"), group: "go", icon: Bookmark },
  history: { id: "go.history", title: () => t("Open browser history"), group: "go", icon: History },
  downloads: { id: "go.downloads", title: () => t("Open downloads"), group: "go", icon: Download },
} satisfies Record<string, Command>;
