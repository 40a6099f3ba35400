import type { Feature } from "../feature.ts";
import { machineCommands } from "./commands.ts";

const form = (): Promise<object> => import("./MachineFormPage.vue");

export default {
  commands: Object.values(machineCommands),
  routes: [
    { path: "/machines", name: "machines", component: () => import("./MachinesPage.vue") },
    { path: "/add-machine", name: "add-machine", component: form },
    {
      path: "/machines/:id",
      name: "machine",
      component: () => import("./MachinePage.vue"),
      props: true,
    },
    { path: "/machines/:id/edit", name: "edit-machine", component: form, props: true },
  ],
  header: [() => import("./HostFilesButton.vue")],
  app: [() => import("./MachineCommands.vue")],
} satisfies Feature;
