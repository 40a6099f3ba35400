import { taskOperations } from "#contracts/tasks.ts";
import { workflowOperations } from "#contracts/workflows.ts";
import { runService } from "#runtime/run-service.ts";
import { migrations } from "./migrations.ts";
import { serveTasks } from "./tasks/operations.ts";
import { serveWorkflows } from "./workflows/operations.ts";

const operations = { ...taskOperations, ...workflowOperations };

void runService("scheduler", operations, migrations, async (service) => {
  serveTasks(service);
  serveWorkflows(service);
  return {};
});
