import type { Tab } from "./tab.ts";

export const workflowFile = ".bosun/workflows/sample.yaml";

export const studioPath = (project: string): string =>
  `/workflows/studio?${new URLSearchParams({ project, file: workflowFile })}`;

export const node = (step: string): string => `[data-step="${step}"]`;

export async function save(tab: Tab): Promise<void> {
  await tab.press("Save");
  await tab.page.waitForSelector("[data-kept]", { hidden: true });
}

/** Waits until each of these steps has this status on the graph. */
export async function shows(tab: Tab, statuses: Record<string, string>): Promise<void> {
  for (const [step, status] of Object.entries(statuses))
    await tab.page.waitForSelector(`${node(step)}[title*="${status}"]`);
}
