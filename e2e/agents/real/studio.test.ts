import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findNode24 } from "../../harness/programs.ts";
import { Repository } from "../../harness/repository.ts";
import { sharedBrowser } from "../../ui/fixtures.ts";
import { node, save, shows } from "../../ui/studio.ts";
import { realAgentRig } from "./rig.ts";

const node24 = findNode24();

// What it prints on failing reaches the repairing agent, and tells the scripted model what to do.
const check = `if (require("fs").readFileSync("greeting.txt", "utf8") !== "hello\\n") {
  console.log("RUN: echo hello > greeting.txt");
  process.exit(1);
}`;

describe.skipIf(!node24)("A shipped workflow on Claude, in Chromium", () => {
  const { host, requests } = realAgentRig("claude", node24 ?? "");
  const tabs = sharedBrowser();

  test("is adapted, approved, takes its repairing branch, and is reviewed and merged", async () => {
    const project = Repository.create(host.scratch, { "check.js": check });
    const greeting = join(project.path, "greeting.txt");
    await host.call("projects.defaults", { cwd: project.path, profiles: { claude: "stock" } });
    const tab = await tabs.signedOut(host);
    await tab.signInAt(`/workflows?project=${encodeURIComponent(project.path)}`);

    await tab.click("::-p-text(Build a feature)");
    await tab.press("Create");
    for (const step of ["test", "retest"]) {
      await tab.click(node(step));
      await tab.fill("Command", "node check.js");
    }
    // Each session of a real agent takes seconds, and this one would only talk.
    await tab.click(node("review"));
    await tab.page.select("select:has(option[value=fault])", "fault");
    await save(tab);
    project.commit("Add the workflow");

    await tab.press("Run…");
    await tab.fill("goal", "SAY: First greet, then test.");
    await tab.page.select("dialog select", "claude");
    await tab.press("Start the run");

    await tab.sees("First greet, then test.", ".question");
    await shows(tab, { plan: "Completed", approve: "Needs you", implement: "Not started" });
    await tab.fill("Remarks", "RUN: echo helo > greeting.txt");
    await tab.press("Approve");
    await tab.press("Allow once");
    await shows(tab, { implement: "Completed", test: "Failed", repair: "Needs you" });
    await tab.press("Allow once");
    await shows(tab, { repair: "Completed", retest: "Completed", review: "Completed" });
    expect(JSON.stringify(requests)).toMatch(/Carry out this plan.*First greet, then test\./);

    await tab.press("Review 1 file");
    await tab.sees("hello", "dialog .added");
    await tab.keys("Escape");
    expect(existsSync(greeting)).toBe(false);
    await tab.press("Merge back…");
    await tab.press("Merge");
    await tab.sees("Merged into main.");
    expect(readFileSync(greeting, "utf8")).toBe("hello\n");
    await tab.keys("Escape");

    await tab.click(node("repair"));
    await tab.press("Open the session", "link");
    await tab.sees("Find the cause and repair it.", "[data-position]");
  });
});
