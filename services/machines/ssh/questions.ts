import { Requests } from "#runtime/requests.ts";
import type { Service } from "#runtime/service.ts";
import type { Store } from "#runtime/store/store.ts";

export class Questions {
  readonly requests: Requests;

  constructor(store: Store) {
    this.requests = new Requests(store);
  }
}

export function serveQuestions(service: Service, { requests }: Questions): void {
  service.feeds.serve("machines.requests", requests.open);
  service.handle("machines.requests", () => requests.open.all());
}
