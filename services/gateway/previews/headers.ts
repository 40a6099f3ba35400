import type { IncomingHttpHeaders as Headers } from "node:http";

const perConnection = [
  "connection",
  "keep-alive",
  "proxy-authorization",
  "te",
  "trailer",
  "upgrade",
  "expect",
];

function without(headers: Headers, names: string[]): Headers {
  const kept = { ...headers };
  for (const name of names) delete kept[name];
  return kept;
}

export function isFramed(headers: Headers): boolean {
  return headers["sec-fetch-dest"] === "iframe";
}

/** As if the browser had gone direct, so the server's own checks of Host and Origin still decide. */
export function headersForServer(headers: Headers, port: number): Headers {
  // A framed page gets a script, so it must come whole and uncompressed.
  const whole = isFramed(headers) ? ["accept-encoding", "if-none-match", "if-modified-since"] : [];
  const passed = without(headers, [...perConnection, ...whole]);
  const own = `http://${headers.host}`;
  passed.host = `localhost:${port}`;
  if (headers.origin === own) passed.origin = `http://${passed.host}`;
  if (headers.referer?.startsWith(`${own}/`))
    passed.referer = `http://${passed.host}${headers.referer.slice(own.length)}`;
  return passed;
}

/** `asked` are the request's headers, and `suffix` is the gateway's port as an origin writes it. */
export function headersForBrowser(
  headers: Headers,
  asked: Headers,
  port: number,
  suffix: string,
): Headers {
  const dropped = [...perConnection, "transfer-encoding", "x-frame-options", "content-length"];
  const passed = without(headers, dropped);
  // Put last, as Node garbles or refuses a non-ASCII Content-Disposition that follows it.
  if (headers["content-length"]) passed["content-length"] = headers["content-length"];
  const direct = new RegExp(`^http://(localhost|127\\.0\\.0\\.1|\\[::1\\]):${port}(?=[/?#]|$)`);
  if (headers.location) passed.location = headers.location.replace(direct, `http://${asked.host}`);
  if (headers["set-cookie"]) passed["set-cookie"] = headers["set-cookie"].map(cookieForFrame);

  // Only Bosun may frame it, whatever the app says.
  const own = String(headers["content-security-policy"] ?? "").replace(
    /frame-ancestors[^;,]*/gi,
    "",
  );
  const framing = `frame-ancestors 'self' http://localhost${suffix} http://127.0.0.1${suffix}`;
  passed["content-security-policy"] = own ? `${own}, ${framing}` : framing;
  return passed;
}

/** To a browser the frame is another site's, where it would drop an ordinary cookie. */
function cookieForFrame(cookie: string): string {
  const plain = cookie.replace(/;\s*(samesite|domain|secure|partitioned)\s*(=[^;]*)?(?=;|$)/gi, "");
  return `${plain}; SameSite=None; Secure; Partitioned`;
}
