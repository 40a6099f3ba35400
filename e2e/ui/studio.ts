import type { Tab } from "./tab.ts";

export const workflowFile = ".bosun/workflows/sample.yaml";

export const studioPath = (project: string): string =>
  `/workflows/studio?${new URLSearchParams({ project, file: workflowFile })}`;

export const node = (step: string): string => `[data-step="${step}"]`;

export async function save(tab: Tab): Promise<void> {
  await tab.press("Save");
  await tab.page.waitForSelector("[data-kept]", { hidden: true });
}
