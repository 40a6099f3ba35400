import { browserOperations } from "#contracts/browser.ts";
import { serveActivityFeed } from "#machine/activity/feed.ts";
import { runService } from "#runtime/run-service.ts";
import { Approvals } from "./approvals/approvals.ts";
import { migrations } from "./migrations.ts";
import { Collection } from "#runtime/store/collection.ts";

void runService("browser", browserOperations, migrations, async (service) => {
  serveActivityFeed(service, "activity.browser");
  new Approvals(service);
  service.feeds.serve("browser.crashes", new Collection(service.store, "crashes"));
  return {};
});
