import type { Item } from "#contracts/items.ts";
import { Encoded } from "#runtime/bus/envelope.ts";
import type { Service } from "#runtime/service.ts";
import { deleteTurn } from "./delete-turn.ts";
import type { ItemStore } from "./item-store.ts";
import { type Trace, Traces } from "./traces.ts";
import type { Parts } from "../parts.ts";

const newestPageItems = 50;

export function serveTimeline(service: Service, parts: Parts): void {
  const { records, runners } = parts;
  const traces = new Traces(service, parts);
  const itemsOf = (session: string): ItemStore => {
    records.require(session);
    runners.flush(session);
    return records.itemsOf(session);
  };

  service.feeds.serve("sessions.timeline", {
    attach: (emit) => (records.publish = emit),
    followed: (session, followed) => runners.watch(session, followed),
    read(session, after) {
      if (after !== undefined) return itemsOf(session).changedAfter(after);
      return {
        changes: itemsOf(session)
          .page(Infinity, newestPageItems)
          .map((put) => ({ put })),
      };
    },
  });

  service.handle("sessions.items", ({ session, before = Infinity, limit }) => {
    const items = itemsOf(session).encodedPage(before, limit);
    const more = items[0] !== undefined && (JSON.parse(items[0]) as Item).position > 1;
    return new Encoded(`{"items":[${items.join()}],"more":${more}}`);
  });

  service.handle("sessions.deleteTurn", async ({ session, turn, forget }, call) => {
    runners.flush(session);
    let trace: Trace | undefined;
    const reply = call.commit(() => {
      const runner = runners.open(session);
      const attached = runner.perform((step) => deleteTurn(step, records, turn, forget));
      trace = traces.note(runner.state, attached);
      return {};
    });
    if (trace) await traces.erase(trace);
    return reply;
  });

  service.handleStream("sessions.content", ({ session, position, part }) =>
    itemsOf(session).content(position, part),
  );
}
