import type { Service } from "#runtime/service.ts";

export function serveTabs(_service: Service): void {}
