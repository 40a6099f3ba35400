import type { Service } from "#runtime/service.ts";

export function serveMachines(_service: Service): void {}
