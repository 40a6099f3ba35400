import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { addSshMachine } from "../harness/sshd.ts";
import { startOn } from "../sessions/far.ts";
import { sharedBrowser } from "./fixtures.ts";

const host = sharedHost();
const tabs = sharedBrowser();

test("a session says that it waits for its pool, or that its link is down", async () => {
  const box = await addSshMachine(host);
  await host.call("pools.save", { pool: "farm", members: [{ machine: "box", limit: 1 }] });
  const first = await startOn(host, box, "say working ;; write src.txt new ;; ask npm test");
  await first.request();
  const second = await Conversation.start(host, "say second", {
    machine: "farm",
    cwd: box.project,
  });

  const tab = await tabs.signedIn(host, `/sessions/${second.session}`);
  await tab.sees("Queued until a machine of the pool farm is up and free. This session is next.");
  expect(await tab.violations()).toEqual([]);
  await tab.visit("/board");
  await tab.lists("[data-column=queued] .title", ["say second"]);

  box.wire.cut();
  await tab.visit(`/sessions/${first.session}`);
  await tab.sees("The link to box is down. The agent was not stopped");
  await tab.click("::-p-text(Allow once)");
  await tab.page.setViewport({ width: 360, height: 640 });
  expect([...(await tab.violations()), ...(await tab.overflowing())]).toEqual([]);

  await tab.press("Reconnect now");
  box.wire.mend();
  await host.call("links.connect", { machine: "box" });
  await tab.sees("once");
  await tab.page.waitForSelector("::-p-text(The link to box)", { hidden: true });

  // A panel that is open as the session gets its machine shows the files there.
  writeFileSync(join(box.project, "there.txt"), "");
  await tab.page.setViewport({ width: 1280, height: 800 });
  await tab.visit(`/sessions/${second.session}?panel=files`);
  await tab.sees("This session has no machine yet");
  await first.close();
  expect((await second.result()).text).toBe("second");
  await tab.sees("there.txt");
});
