import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Site {
  url: string;
  /** The same server under another name, which Chromium treats as another site. */
  otherUrl: string;
  /** What pages reported through `hit`, and the bodies that they posted. */
  hits: string[];
  pages: Map<string, string>;
  /** Serves a page, and gives its address. */
  add(body: string): string;
  close(): void;
}

export function documentOf(title: string, body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>${title}</title><h1>${title}</h1>${body}<p id="status" role="status"></p>
<script>function hit(x){document.getElementById('status').textContent=x;fetch('/hit?'+x).then(r=>r.text())}</script>`;
}

export function times(count: number, each: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => each(index + 1)).join("");
}

export const loginForm = (next: string): string =>
  `<form method="post" action="/session?${next}"><label>Email <input name="email"></label><label>Password <input name="password" type="password"></label><button>Log in</button></form><button onclick="hit('help')">Help</button>`;

export const customers = `<label>Search <input></label><table><thead><tr><th>ID<th>Name<th>Email<th>Status<th>Actions<tbody>${times(
  500,
  (row) =>
    `<tr><td>${row}<td><a href="/c/${row}">Customer ${row}</a><td>user${row}@example.com<td>${row % 3 ? "Active" : "Paused"}<td><button onclick="hit('edit-${row}')">Edit</button> <button onclick="hit('delete-${row}')">Delete</button>`,
)}</table>`;

/** A web server that records what really happened, so that a click that did nothing is not believed. */
export async function startSite(): Promise<Site> {
  const hits: string[] = [];
  const pages = new Map<string, string>();
  const server = createServer(async (request, response) => {
    const [, path = "", query = ""] = /^([^?]*)\??(.*)/.exec(request.url ?? "") ?? [];
    if (request.method === "POST") hits.push(await text(request));
    if (path === "/hit") hits.push(decodeURIComponent(query));
    if (path === "/session") response.writeHead(303, { location: query, "set-cookie": "who=ada" });
    else if (path === "/go") response.writeHead(302, { location: query });
    else if (path === "/file")
      response.writeHead(200, { "content-disposition": "attachment; filename=report.csv" });
    else response.writeHead(200, { "content-type": "text/html" });
    response.end(path === "/file" ? "a,b\n" : (pages.get(path) ?? ""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  return {
    url,
    otherUrl: `http://localhost:${port}`,
    hits,
    pages,
    add(body) {
      const path = `/page-${pages.size}`;
      pages.set(path, documentOf("Page", body));
      return url + path;
    },
    close: () => server.close().closeAllConnections(),
  };
}
