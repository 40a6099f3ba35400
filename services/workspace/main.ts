import { runService } from "#runtime/run-service.ts";
import { migrations } from "./migrations.ts";
import { operations, serveWorkspace } from "./serve.ts";

void runService("workspace", operations, migrations, async (service) => {
  serveWorkspace(service);
  return {};
});
