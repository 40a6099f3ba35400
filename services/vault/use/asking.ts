import { createHash } from "node:crypto";
import { BosunError } from "#contracts/errors.ts";
import type { Output } from "#contracts/index.ts";
import { vaultRequestPrefix } from "#contracts/request-sources.ts";
import type { Actor, Plan } from "#contracts/vault-use.ts";
import { checkVariable } from "#machine/secret-run/variables.ts";
import type { Call, Service } from "#runtime/service.ts";
import type { Parts } from "../parts.ts";
import type { Broker } from "./broker.ts";
import { placeOf, planCall, requireOrigin } from "./call.ts";
import { offered, take } from "./fill.ts";
import { bind } from "./launch.ts";
import { actorOf } from "./plans.ts";
import type { Use } from "./uses.ts";

const mostListed = 200;
const longestWaitSeconds = 40;
const takeSeconds = 20;

/** What agents, and programs with the API token, may do. None of it gives a value. */
export function serveAskers(service: Service, { resources }: Parts, broker: Broker): void {
  /** The id comes from the call, so one that is sent again finds its request, even after a restart. */
  async function ask(
    input: { purpose: string; actor?: Actor },
    call: Call,
    plan: () => Promise<Pick<Plan, "action" | "bindings">>,
  ): Promise<Output<"secrets.run">> {
    const hash = createHash("sha256").update(JSON.stringify([call.id, call.caller, input]));
    const id = vaultRequestPrefix + hash.digest("hex").slice(0, 16);
    const actor = input.actor ?? actorOf(call.caller);
    if (!broker.uses.get(id)) {
      // Also here, so that a flood is refused before its files are hashed.
      broker.expire();
      broker.uses.checkRoomFor(actor.id);
      broker.ask({ id, actor, purpose: input.purpose, ...(await plan()) });
    }
    return { request: id, status: broker.uses.get(id)?.result.status ?? "expired" };
  }

  /** An agent sees only its session's requests, and an MCP client only those made from outside. */
  function own(id: string, { caller }: Call): Use {
    broker.expire();
    const use = broker.uses.get(id);
    const isPerson = caller.kind === "user" && !caller.client;
    if (use && (isPerson || use.session === actorOf(caller).session)) return use;
    const hint = "Results are kept for a day, for those who asked.";
    throw new BosunError("not_found", "There is no such vault request.", hint);
  }

  service.handle("secrets.list", ({ query }) => {
    const found = resources.search({ owner: false, query });
    const listed = found.slice(0, mostListed).map((resource) => {
      const { id, label, kind, access, description, origins } = resource;
      const fields = resource.fields.map(({ name }) => name);
      const optional = { ...(description && { description }), ...(origins[0] && { origins }) };
      return { id, label, kind, fields, access, ...optional };
    });
    return { resources: listed, more: found.length - listed.length || undefined };
  });

  service.handle("secrets.run", (input, call) =>
    ask(input, call, async () => {
      const variables = Object.entries(input.env).toSorted(([one], [other]) =>
        one < other ? -1 : 1,
      );
      const bindings = variables.map(([name, { resource, field }]) => {
        checkVariable(name);
        return bind(resources, resource, field, name);
      });
      const home = call.caller.kind === "agent" ? call.caller.cwd : undefined;
      return {
        action: await broker.runs.plan({ ...input, cwd: input.cwd ?? "." }, home),
        bindings,
      };
    }),
  );

  service.handle("secrets.call", (input, call) =>
    ask(input, call, async () => {
      const { resource, field, as, userField } = input.credential;
      const action = planCall(input, resources.requireUsable(resource).origins);
      const fields = as === "basic" ? [userField, field] : [field];
      const place = placeOf(action.credential);
      return { action, bindings: fields.map((name) => bind(resources, resource, name, place)) };
    }),
  );

  service.handle("secrets.fill", (input, call) =>
    ask(input, call, async () => {
      const { origin, fields } = input;
      for (const { resource } of fields)
        requireOrigin(resources.requireUsable(resource).origins, origin);
      const bindings = fields.map(({ resource, field, into }) =>
        bind(resources, resource, field, into),
      );
      return { action: { type: "fill", origin }, bindings };
    }),
  );

  service.handle("secrets.take", async ({ request, withdraw }) => {
    if (withdraw) await broker.cancel(request, "browser");
    await Promise.race([
      offered(request, takeSeconds),
      broker.uses.untilEnded(request, takeSeconds),
    ]);
    const { status = "expired", error } = broker.uses.get(request)?.result ?? {};
    return { request, status, error, values: take(request) };
  });

  service.handle("secrets.status", async ({ request, wait }, call) => {
    own(request, call);
    if (wait > 0) await broker.uses.untilEnded(request, Math.min(wait, longestWaitSeconds));
    return own(request, call).result;
  });

  service.handle("secrets.cancel", async ({ request }, call) => {
    const { caller } = call;
    const { id } = actorOf(caller);
    if (own(request, call).actor !== id && caller.kind === "user" && caller.client)
      throw new BosunError("forbidden", "Only the client that made a request may cancel it.");
    await broker.cancel(request, id);
    return { request, status: own(request, call).result.status };
  });
}
