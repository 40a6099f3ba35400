import type { Duplex } from "node:stream";
import type { Caller, ServiceName } from "#contracts/callers.ts";
import { BosunError } from "#contracts/errors.ts";
import type { FeedName, OperationName } from "#contracts/index.ts";
import type { Link } from "#contracts/links.ts";
import { machineNamePattern, machineOf, pathOf } from "#contracts/places.ts";
import { feedRoutes, routes } from "#contracts/routes.ts";
import { bindToSession } from "../access.ts";
import type { CallOptions } from "../bus/calls.ts";
import type { Reader } from "../feeds/follower.ts";
import type { Logger } from "../log.ts";
import type { Spans } from "../spans.ts";
import { believed, headOf, isOutputOf, nonsense } from "./doubt.ts";
import { Everywhere } from "./everywhere.ts";
import { qualified, qualifiedChanges, unqualified, unqualifiedScope } from "./placing.ts";
import { Remote, type Way } from "./remote.ts";

export interface RouteOptions extends CallOptions {
  /** For a workspace operation whose input names none. `null` is the host. */
  machine?: string | null;
}

interface Course {
  /** Undefined for the host. */
  machine: string | undefined;
  /** Whether every linked machine is asked as well. */
  all?: boolean;
  input: unknown;
  options: CallOptions;
}

/** Sends each call and follows each feed where it is served: on the host, or on another machine. */
export class Router {
  /** Finds a session's folder. The service that knows replaces this. */
  placeOfSession = async (session: string): Promise<string | undefined> =>
    JSON.parse(await this.send("sessions.place", { session })).cwd;
  readonly #remotes = new Map<string, Remote>();

  constructor(
    private readonly self: ServiceName,
    private readonly host: Way,
    private readonly spans: Spans,
    private readonly log: Logger,
  ) {}

  remote(machine: string): Remote {
    if (!machineNamePattern.test(machine))
      throw new BosunError("not_found", `There is no machine ${machine.slice(0, 100)}.`);
    const remote =
      this.#remotes.get(machine) ?? new Remote(this.self, machine, this.host, this.spans);
    this.#remotes.set(machine, remote);
    return remote;
  }

  /** Resolves with the output as JSON text. */
  async send(name: OperationName, given: unknown, wishes: RouteOptions = {}): Promise<string> {
    const { service, placing, deadline } = routes[name];
    if (!placing) return this.host.calls.send(service, name, given, { deadline, ...wishes });
    const course = this.#courseOf(name, given, wishes);
    // Only a session's machine takes a wait, so other calls leave in the order that they were made.
    const { machine, all, input, options } = course instanceof Promise ? await course : course;
    const ask = async (there: string): Promise<unknown> => {
      const reply: unknown = JSON.parse(await this.remote(there).send(name, input, options));
      // The gateway only passes it on.
      if (this.self !== "gateway" && !(await isOutputOf(name, reply))) throw nonsense(there, name);
      return qualified(there, reply, placing.output);
    };
    if (machine !== undefined) return JSON.stringify(await ask(machine));
    const own = await this.host.calls.send(service, name, input, options);
    if (!all) return own;
    const links = JSON.parse(await this.send("links.list", {})) as Link[];
    const lists = await Promise.all(
      links.flatMap(({ id, state }) => (state === "up" ? ask(id) : [])),
    );
    return JSON.stringify([JSON.parse(own), ...lists].flat());
  }

  async open(name: OperationName, given: unknown, wishes: RouteOptions = {}): Promise<Duplex> {
    const { machine, input, options } = await this.#courseOf(name, given, wishes);
    if (machine !== undefined) return this.remote(machine).open(name, input, options);
    return this.host.streams.open(routes[name].service, name, input, options);
  }

  /** Returns the function that stops following. */
  follow(feed: FeedName, scope: string, caller: Caller, reader: Reader): () => void {
    const route = feedRoutes[feed];
    const on = (machine: string | undefined, there: string, its: Reader): (() => void) =>
      machine === undefined
        ? this.host.following.follow(feed, there, caller, its)
        : this.#followOn(machine, feed, there, caller, its);
    if (!route.places) return on(undefined, scope, reader);
    if (route.scope === undefined) {
      const links = (its: Reader): (() => void) =>
        this.host.following.follow("links.list", "", { kind: this.self }, its);
      const everywhere = new Everywhere((machine, its) => on(machine, "", its), links, reader);
      return () => everywhere.stop();
    }
    if (route.scope !== "session") {
      const { machine, scope: there } = unqualifiedScope(scope);
      return on(machine, there, reader);
    }

    let stop: (() => void) | "stopped" | undefined;
    this.placeOfSession(scope).then(
      (place = "") => (stop ??= on(machineOf(place), scope, reader)),
      (error: BosunError) => stop ?? reader.onError(error),
    );
    return () => {
      if (typeof stop === "function") stop();
      stop = "stopped";
    };
  }

  #followOn(
    machine: string,
    feed: FeedName,
    scope: string,
    caller: Caller,
    reader: Reader,
  ): () => void {
    const refuse = (error: unknown): undefined => {
      stop();
      reader.onError(error instanceof BosunError ? believed(error) : nonsense(machine, feed));
    };
    const onBatch: Reader["onBatch"] = (batch) => {
      try {
        const changes = qualifiedChanges(machine, batch.changes, feedRoutes[feed].places ?? []);
        return reader.onBatch({ ...headOf(batch), changes: JSON.stringify(changes) });
      } catch (error) {
        this.log.warn({ err: error, machine }, `A batch of ${feed} could not be read`);
        return refuse(error);
      }
    };
    let stop = (): void => {};
    try {
      const its = { cursor: reader.cursor, onBatch, onError: refuse };
      stop = this.remote(machine).following.follow(feed, scope, caller, its);
    } catch (error) {
      queueMicrotask(() => refuse(error));
    }
    return () => stop();
  }

  #courseOf(name: OperationName, given: unknown, wishes: RouteOptions): Course | Promise<Course> {
    const { placing, deadline } = routes[name];
    const options = { deadline, ...wishes };
    if (!placing) return { machine: undefined, input: given, options };
    const { caller } = options;
    if (caller?.kind === "agent") {
      given = bindToSession(name, given, caller);
      options.caller = { ...caller, cwd: pathOf(caller.cwd), project: pathOf(caller.project) };
    }

    const { machine, named, input } = unqualified(given, placing.input);
    if (caller?.kind === "agent" && named && machine !== machineOf(caller.cwd))
      throw new BosunError("forbidden", "An agent can reach only its own machine.");
    if (named) return { machine, input, options };
    if (wishes.machine !== undefined)
      return { machine: wishes.machine ?? undefined, input, options };
    const { session } = (input ?? {}) as { session?: unknown };
    if (!placing.otherwise || typeof session !== "string")
      return { machine, all: placing.otherwise === "all", input, options };
    return this.placeOfSession(session).then((place = "") => ({
      machine: machineOf(place),
      input,
      options,
    }));
  }
}
