import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { messageOf } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import { dialPort } from "#machine/dev-servers/dial.ts";
import type { Service } from "#runtime/service.ts";

export interface Answer {
  url: URL;
  /** Absent if there was no answer, and `body` then says why. */
  status?: number;
  location?: string;
  body: string;
}

export interface Probed {
  page: Answer;
  /** The page's own scripts and styles that failed. */
  failed: Answer[];
}

const limits = { seconds: 30, bytes: 2 ** 20, files: 120, atOnce: 6, redirects: 5 };
const inPage =
  /<(?:script\b[^<>]{0,500}?\bsrc|link\b[^<>]{0,500}?stylesheet[^<>]{0,500}?\bhref)=["']([^"']+)/gi;
const inModule = /^(?:import|(?:import|export)\b[^"'`;]{0,2000}?\bfrom) ?["'](\.{0,2}\/[^"']+)/gm;

/** Fetches a page and what it imports, with no browser. It asks only the dev server's own port. */
export async function probe(service: Service, place: string, start: URL): Promise<Probed> {
  const signal = AbortSignal.timeout(limits.seconds * 1000);
  const seen = new Set<string>();

  function resolve(address: string | undefined, base: URL): URL | undefined {
    const url = address && URL.canParse(address, base.href) ? new URL(address, base) : undefined;
    return url?.origin === start.origin ? url : undefined;
  }

  function linksOf({ url, body }: Answer, pattern: RegExp): URL[] {
    return [...body.matchAll(pattern)].flatMap(([, address]) => {
      const link = resolve(address, url);
      if (!link || seen.has(link.href) || seen.size >= limits.files) return [];
      seen.add(link.href);
      return link.pathname.includes("/node_modules/") ? [] : link;
    });
  }

  async function get(url: URL, accept: string): Promise<Answer> {
    try {
      const connection = await dialPort(service, machineOf(place), Number(url.port || 80));
      const headers = { accept, host: url.host };
      const sent = request(url, { createConnection: () => connection, headers, signal });
      const [reply] = (await once(sent.on("error", () => {}).end(), "response")) as [
        IncomingMessage,
      ];
      let body = "";
      for await (const text of reply.setEncoding("utf8"))
        if ((body += text).length > limits.bytes) break;
      connection.destroy();
      return { url, status: reply.statusCode, location: reply.headers.location, body };
    } catch (error) {
      const why = messageOf(error) || "the connection was refused";
      return { url, body: signal.aborted ? `nothing came in ${limits.seconds} s` : why };
    }
  }

  let page = await get(start, "text/html");
  for (let hops = 0; hops < limits.redirects; hops++) {
    const next = resolve(page.location, page.url);
    if (next) page = await get(next, "text/html");
  }
  const failed: Answer[] = [];
  const waiting = isFailure(page) ? [] : linksOf(page, inPage);
  while (waiting.length > 0 && !signal.aborted) {
    const some = waiting.splice(0, limits.atOnce);
    for (const answer of await Promise.all(some.map((url) => get(url, "*/*")))) {
      if (isFailure(answer)) failed.push(answer);
      else waiting.push(...linksOf(answer, inModule));
    }
  }
  return { page, failed };
}

export function isFailure({ status }: Answer): boolean {
  return status === undefined || status >= 400;
}
