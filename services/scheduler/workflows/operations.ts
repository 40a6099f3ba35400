import type { Service } from "#runtime/service.ts";

export function serveWorkflows(_service: Service): void {}
