import { runOperations } from "#contracts/runs.ts";
import { taskOperations } from "#contracts/tasks.ts";
import { workflowOperations } from "#contracts/workflows.ts";
import { runService } from "#runtime/run-service.ts";
import { migrations } from "./migrations.ts";
import { serveRuns } from "./runs/operations.ts";
import { becomeSole } from "./sole.ts";
import { serveTasks } from "./tasks/operations.ts";
import { serveWorkflows } from "./workflows/operations.ts";

const operations = { ...runOperations, ...taskOperations, ...workflowOperations };

void runService("scheduler", operations, migrations, async (service) => {
  becomeSole(service);
  const parts = serveRuns(service);
  const workflows = serveWorkflows(service, parts);
  serveTasks(service, parts, workflows);
  parts.runs.resume();
  return {};
});
