import type { Feature } from "../feature.ts";
import { workflowCommands } from "./commands.ts";

// Every route's component is fetched ahead, so this one only stands in front of the real pages.
const component = (): Promise<object> => import("./WorkflowPage.vue");

export default {
  commands: Object.values(workflowCommands),
  routes: [
    { path: "/workflows", name: "workflows", component },
    { path: "/workflows/studio", name: "studio", component },
    { path: "/workflows/versions/:version", name: "workflowVersion", component },
    { path: "/workflows/runs/:run", name: "workflowRun", component },
  ],
  app: [() => import("./WorkflowCommands.vue")],
} satisfies Feature;
