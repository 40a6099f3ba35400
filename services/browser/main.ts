import { browserOperations } from "#contracts/browser.ts";
import { runService } from "#runtime/run-service.ts";
import { migrations } from "./migrations.ts";
import { serveTabs } from "./tabs/operations.ts";

const operations = { ...browserOperations };

void runService("browser", operations, migrations, async (service) => {
  serveTabs(service);
  return {};
});
