import type { Service } from "#runtime/service.ts";

export function serveLinks(_service: Service): void {}
