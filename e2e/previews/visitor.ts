import { once } from "node:events";
import { type Agent, type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { WebSocket } from "ws";
import type { Host } from "../harness/host.ts";

interface Got {
  status?: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Asks an origin on this machine's loopback, as a browser does for any name under `localhost`. */
export class Visitor {
  readonly url: URL;

  constructor(
    origin: string,
    private readonly agent?: Agent,
  ) {
    this.url = new URL(origin);
  }

  static async of(host: Host, session: string, agent?: Agent): Promise<Visitor> {
    return new Visitor((await host.call("preview.lease", { session })).origin, agent);
  }

  async get(path: string, headers: Record<string, string> = {}, body?: string): Promise<Got> {
    const { port, host } = this.url;
    const method = body === undefined ? "GET" : "POST";
    const target = { host: "127.0.0.1", port, path, method, agent: this.agent };
    const sent = request({ ...target, headers: { host, ...headers } }).end(body);
    const [reply] = (await once(sent, "response")) as [IncomingMessage];
    return { status: reply.statusCode, headers: reply.headers, body: await text(reply) };
  }

  async socket(path: string): Promise<WebSocket> {
    const { port, host, origin } = this.url;
    const socket = new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers: { host, origin } });
    await once(socket, "open");
    return socket;
  }
}
