import type { IncomingMessage } from "node:http";
import { BosunError } from "#contracts/errors.ts";

const loopbackNames = ["localhost", "127.0.0.1", "[::1]"];

export const safetyHeaders = {
  "content-security-policy": [
    "default-src 'self'",
    "img-src 'self' data: blob:",
    "media-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** A gateway's port, as an origin writes it. */
export function portSuffix(port: number | undefined): string {
  return port === 80 ? "" : `:${port}`;
}

/** The policy of the UI's page, which may also frame this gateway's previews. */
export function pagePolicy({ socket }: IncomingMessage): string {
  const previews = `http://*.localhost${portSuffix(socket.localPort)}`;
  return `${safetyHeaders["content-security-policy"]}; frame-src 'self' ${previews}`;
}

/** Refuses a request made for another host name (DNS rebinding) or by a page of another origin. */
export function checkHostAndOrigin({ headers, socket }: IncomingMessage): void {
  const port = portSuffix(socket.localPort);
  const host = headers.host?.toLowerCase();
  if (!loopbackNames.some((name) => host === name + port)) {
    throw new BosunError(
      "forbidden",
      "Bosun does not answer to this host name.",
      `Use http://localhost${port}.`,
    );
  }
  if (headers.origin !== undefined && headers.origin !== `http://${host}`) {
    throw new BosunError(
      "forbidden",
      "Pages of other origins may not use Bosun.",
      `Use http://localhost${port}.`,
    );
  }
}

/** From the Authorization header, or from the protocols that a browser's WebSocket offers. */
export function credentialOf({ headers }: IncomingMessage): string | undefined {
  const bearer = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "");
  return (bearer ?? /(?:^|[ ,])key\.([^ ,]+)/.exec(headers["sec-websocket-protocol"] ?? ""))?.[1];
}
