import { BosunError } from "#contracts/errors.ts";
import type { CheckedInput } from "#contracts/index.ts";
import { type CallAction, type UseResult, useLimits } from "#contracts/vault-use.ts";
import { Redactor, redactText } from "#machine/redaction/redactor.ts";

/** These could send the credential elsewhere, or bring it back in pieces or in a form unknown here. */
const reserved =
  /^(host|connection|upgrade|te|expect|keep-alive|content-length|transfer-encoding|accept-(encoding|charset)|(if-)?range|forwarded|x-forwarded-.*|proxy-.*)$/;
const mostHeaders = 50;

export function requireOrigin(origins: string[], origin: string): void {
  if (origins.includes(origin)) return;
  const hint = `Its origins are ${origins.join(", ") || "none"}. Only its owner can add one.`;
  throw new BosunError("forbidden", "That resource may not be sent to that origin.", hint);
}

export function planCall(input: CheckedInput<"secrets.call">, origins: string[]): CallAction {
  const { method, body, timeout } = input;
  const url = URL.canParse(input.url) ? new URL(input.url) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new BosunError("invalid", "The URL must be HTTP or HTTPS, with no user or password.");
  requireOrigin(origins, url.origin);
  if (body !== undefined && (method === "GET" || method === "HEAD"))
    throw new BosunError("invalid", `A ${method} request cannot have a body.`);
  url.hash = "";

  const { as, name, prefix } = input.credential;
  const needsName = as === "header" || as === "query";
  if (needsName !== (name !== undefined) || (prefix !== undefined && as !== "header")) {
    const hint = "`header` and `query` need `name`, and only `header` takes `prefix`.";
    throw new BosunError("invalid", "The credential's place is unclear.", hint);
  }
  const given = Object.entries(input.headers).map(([key, value]) => [key.toLowerCase(), value]);
  const names = given.map(([key = ""]) => key);
  if (as !== "query") names.push(name?.toLowerCase() ?? "authorization");
  if (given.length > mostHeaders)
    throw new BosunError("too_large", `A request can have ${mostHeaders} headers.`);
  const refused = names.find((key, index) => reserved.test(key) || names.indexOf(key) < index);
  if (refused)
    throw new BosunError(
      "invalid",
      `The header ${refused} is the vault's to set, or is given twice.`,
    );

  const headers = Object.fromEntries(given.toSorted());
  const credential = { as, name, prefix };
  return { type: "call", method, url: url.href, headers, body, timeout, credential };
}

/** Where a credential goes, for the review. */
export function placeOf({ as, name, prefix = "" }: CallAction["credential"]): string {
  return {
    bearer: "Authorization: Bearer …",
    basic: "Authorization: Basic …",
    header: `${name}: ${prefix}…`,
    query: `?${name}=…`,
  }[as];
}

/** Follows no redirect, since the owner approved one address. The reply says where it leads. */
export async function call(
  { method, url: address, headers: given, body, timeout, credential }: CallAction,
  values: string[],
  stopped: AbortSignal,
): Promise<UseResult> {
  const { as, name = "authorization", prefix = "" } = credential;
  const value = as === "basic" ? Buffer.from(values.join(":")).toString("base64") : values.join();
  const scheme = { bearer: "Bearer ", basic: "Basic ", header: prefix, query: "" }[as];
  const url = new URL(address);
  if (as === "query") url.searchParams.set(name, value);
  const headers = as === "query" ? given : { ...given, [name]: scheme + value.trim() };

  const secrets = [...values, value];
  const reply = new Redactor(secrets, useLimits.output);
  const late = AbortSignal.timeout(timeout * 1000);
  const signal = AbortSignal.any([stopped, late]);
  try {
    const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
    for await (const chunk of response.body ?? []) {
      reply.add(chunk);
      if (reply.full) break;
    }
    return {
      status: "completed",
      httpStatus: response.status,
      headers: headersOf(response, secrets),
      body: reply.finish(),
      truncated: reply.truncated || undefined,
    };
  } catch (error) {
    // Only the code, as a message can quote the request.
    const { code = "it could not be sent" } = ((error as Error).cause ?? {}) as { code?: string };
    const reason = late.aborted ? `no whole reply within ${timeout} seconds` : code;
    return { status: "failed", error: `The request failed: ${reason}.` };
  }
}

function headersOf({ headers }: Response, secrets: string[]): Record<string, string> {
  // Names come in lower case, and values with a character for each byte.
  const forms = secrets.flatMap((secret) => [
    secret,
    secret.toLowerCase(),
    Buffer.from(secret).toString("latin1"),
  ]);
  // A cookie that the credential earned is a credential too.
  const lines = [...headers].filter(([name]) => name !== "set-cookie");
  const text = lines.map(([name, value]) => `${name}: ${value}`).join("\n");
  const masked = redactText(text, [...new Set(forms)], useLimits.output);
  return Object.fromEntries([...masked.matchAll(/^(.*?): (.*)$/gm)].map((line) => line.slice(1)));
}
