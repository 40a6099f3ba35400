import { type IncomingMessage, STATUS_CODES, ServerResponse, request as send } from "node:http";
import type { Socket } from "node:net";
import { joinStreams } from "#runtime/links/join.ts";
import { headersForBrowser, headersForServer, isFramed } from "./headers.ts";
import { ScriptInserter, pageScriptPath } from "./inserter.ts";
import type { Lease } from "./leases.ts";
import { source } from "./page.constant.ts";

const silence = "The dev server does not answer. Its logs may say why.";

export function refuse(answer: ServerResponse | Socket, status: number, text: string): void {
  if (!(answer instanceof ServerResponse))
    answer.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`);
  else if (answer.headersSent) answer.destroy();
  else
    answer
      .writeHead(status, { "content-type": "text/plain", "cache-control": "no-store" })
      .end(text);
}

/** `suffix` is the gateway's port, as an origin writes it. */
export function forward(
  lease: Lease,
  request: IncomingMessage,
  response: ServerResponse,
  suffix: string,
): void {
  const { method, url: path, headers } = request;
  if (path === pageScriptPath)
    return void response.writeHead(200, { "content-type": "text/javascript" }).end(source);

  const { port = 0, agent } = lease;
  const sent = send({ method, path, port, agent, headers: headersForServer(headers, port) });
  sent.on("error", () => {
    if (response.destroyed) return;
    // The server closed a connection that was being kept, just as it was used again.
    if (sent.reusedSocket && method === "GET" && !response.headersSent)
      return forward(lease, request, response, suffix);
    lease.lookAgain();
    refuse(response, 502, silence);
  });
  sent.on("upgrade", (_reply, socket) => {
    socket.destroy();
    refuse(response, 502, "The dev server switched protocols, which was not asked for.");
  });
  sent.on("response", (reply) => {
    const { statusCode = 0 } = reply;
    if (statusCode < 200) return void sent.destroy(new Error("No final status"));
    const passed = headersForBrowser(reply.headers, headers, port, suffix);
    const isPage = /^text\/html/i.test(passed["content-type"] ?? "") && !passed["content-encoding"];
    const inserts = isPage && isFramed(headers);
    if (inserts) {
      delete passed["content-length"];
      passed["cache-control"] = "no-store";
    }
    try {
      response.writeHead(statusCode, passed);
    } catch {
      // A header that Node reads but will not write must not end the gateway.
      return void response.destroy();
    }
    // A stream of events may have nothing to say for a long time.
    if (passed["content-type"]?.startsWith("text/event-stream")) response.flushHeaders();
    reply.on("error", () => response.destroy());
    (inserts ? reply.pipe(new ScriptInserter()) : reply).pipe(response);
  });
  response.on("close", () => response.writableFinished || sent.destroy());
  request.pipe(sent);
}

/** For a WebSocket: after the request's head, bytes pass as they are. */
export async function tunnel(
  lease: Lease,
  request: IncomingMessage,
  socket: Socket,
  head: Buffer,
): Promise<void> {
  const { upgrade } = request.headers;
  const headers = headersForServer(request.headers, lease.port ?? 0);
  const lines = Object.entries({ ...headers, connection: "Upgrade", upgrade }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  const server = await lease.dial().catch(() => lease.lookAgain());
  if (!server) return refuse(socket, 502, silence);
  server.write(`${request.method} ${request.url} HTTP/1.1\r\n${lines.join("")}\r\n`, "latin1");
  if (head.length > 0) server.write(head);
  joinStreams(socket, server);
  server.on("close", () => socket.destroySoon());
}
