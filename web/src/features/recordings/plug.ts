import type { Feature } from "../feature.ts";
import { openRecordings } from "./commands.ts";

export default {
  commands: [openRecordings],
  routes: [
    { path: "/recordings", component: () => import("./RecordingsPage.vue") },
    { path: "/recordings/attempts/:id", component: () => import("./AttemptPage.vue") },
    { path: "/recordings/taught/:id", component: () => import("./TaughtPage.vue") },
  ],
  app: [() => import("./RecordingCommands.vue")],
} satisfies Feature;
