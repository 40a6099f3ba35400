import type { Item } from "#contracts/items.ts";
import { machineOf } from "#contracts/places.ts";
import { Encoded } from "#runtime/bus/envelope.ts";
import type { Service } from "#runtime/service.ts";
import { removeCopies } from "../attachments/copies.ts";
import { despiteCuts } from "../running/link.ts";
import { deleteTurn } from "./delete-turn.ts";
import type { ItemStore } from "./item-store.ts";
import type { Parts } from "../parts.ts";

const newestPageItems = 50;

export function serveTimeline(service: Service, parts: Parts): void {
  const { records, runners, attachments, machines } = parts;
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
    const orphans: string[] = [];
    const reply = call.commit(() => {
      orphans.push(
        ...runners.open(session).perform((step) => deleteTurn(step, records, turn, forget)),
      );
      return {};
    });
    const state = records.load(session);
    const unused = orphans.filter((id) => !records.mentions(session, id));
    const erased = despiteCuts(machines, state.cwd, async () => {
      await runners.forgetTraffic(state);
      await removeCopies(parts, session, unused);
    }).catch((error: unknown) => service.log.warn({ err: error }, "A deleted turn left traces"));
    if (machineOf(state.cwd) === undefined) await erased;
    await attachments.release(session, unused);
    return reply;
  });

  service.handleStream("sessions.content", ({ session, position, part }) =>
    itemsOf(session).content(position, part),
  );
}
