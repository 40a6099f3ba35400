import { Globe } from "@lucide/vue";
import { t } from "../../language/t.ts";
import type { Feature } from "../feature.ts";
import { browserCommands } from "./commands.ts";

export default {
  commands: Object.values(browserCommands),
  routes: [{ path: "/browser", name: "browser", component: () => import("./BrowserPage.vue") }],
  app: [() => import("./BrowserCommands.vue")],
  dock: [() => import("./BrowserDock.vue"), () => import("./ConversationLinks.vue")],
  panels: [
    {
      id: "browser",
      title: () => t("Browser"),
      icon: Globe,
      place: "right",
      load: () => import("./BrowserPanel.vue"),
    },
  ],
  settings: [
    {
      id: "browsing",
      title: () => t("Browsing"),
      order: 46,
      load: () => import("./settings/BrowsingSettings.vue"),
    },
  ],
} satisfies Feature;
