import { browserOperations } from "#contracts/browser.ts";
import { serveActivityFeed } from "#machine/activity/feed.ts";
import { runService } from "#runtime/run-service.ts";
import { migrations } from "./migrations.ts";
import { serveBrowser } from "./operations.ts";

void runService("browser", browserOperations, migrations, async (service, { bus }) => {
  serveActivityFeed(service, "activity.browser");
  serveBrowser(service, bus.url);
  return {};
});
