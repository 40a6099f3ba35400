import type { RouteLocationRaw } from "vue-router";
import type { WorkflowVersion } from "#contracts/workflows.ts";

/** Where a project keeps its workflows. */
export const workflowFolder = ".bosun/workflows";

export function listAddress(project?: string): RouteLocationRaw {
  return { name: "workflows", query: { project } };
}

export function studioAddress(project: string, file: string, step?: string): RouteLocationRaw {
  return { name: "studio", query: { project, file, step } };
}

export function versionAddress(version: string, project?: string): RouteLocationRaw {
  return { name: "workflowVersion", params: { version }, query: { project } };
}

export function runAddress(run: string, step?: string): RouteLocationRaw {
  return { name: "workflowRun", params: { run }, query: { step } };
}

export function scheduleAddress({ id }: WorkflowVersion, project?: string): RouteLocationRaw {
  return { path: "/tasks/new", query: { workflow: id, project } };
}
