import type { Feature } from "../feature.ts";

export default {
  dock: [() => import("./BrowserDock.vue")],
} satisfies Feature;
