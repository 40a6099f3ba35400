import type { Service } from "#runtime/service.ts";

export function serveTasks(_service: Service): void {}
