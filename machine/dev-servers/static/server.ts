import { type FSWatcher, watch } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { type IncomingMessage, type Server, type ServerResponse, createServer } from "node:http";
import { basename, dirname, join, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import send from "@fastify/send";
import { WebSocketServer } from "ws";
import { type Secrets, contain } from "../../contain.ts";
import { isHidden } from "./hidden.ts";

const changesPath = "/__bosun/changes";
const reloader = `<script>new WebSocket("ws://" + location.host + "${changesPath}").onmessage = () => location.reload()</script>`;
/** Editors save a file in several steps. */
const settleMilliseconds = 40;

const isLocal = ({ headers }: IncomingMessage): boolean =>
  /^(localhost|127\.0\.0\.1)(:\d+)?$/.test(headers.host ?? "") &&
  (headers.origin ?? `http://${headers.host}`) === `http://${headers.host}`;

/** Serves a real folder, and reloads its pages when a file that was asked for changes. */
export function createStaticServer(root: string, secrets: Secrets): Server {
  const watched = new Map<string, { names: Set<string>; watcher: FSWatcher }>();
  let settling: NodeJS.Timeout | undefined;

  const server = createServer(async (request, response) => {
    await answer(request, response).catch(() => refuse(response, 404, "There is no such file."));
    console.log(`${response.statusCode} ${request.method} ${JSON.stringify(request.url)}`);
  });
  const verifyClient = ({ req }: { req: IncomingMessage }): boolean => isLocal(req);
  const pages = new WebSocketServer({ server, path: changesPath, verifyClient, maxPayload: 1 });
  pages.on("connection", (page) => page.on("error", () => page.terminate()));
  return server;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isLocal(request)) return refuse(response, 403, "Only localhost is served.");
    if (request.method !== "GET" && request.method !== "HEAD")
      return refuse(response, 405, "Files can only be read.");
    const { pathname, search } = new URL(`http://localhost${request.url}`);
    const asked = decodeURIComponent(pathname).replace(/^\/+/, "");
    const file = await find(pathname.endsWith("/") ? join(asked, "index.html") : asked);
    try {
      reloadWhenChanged(file);
    } catch {
      // A system that has run out of watches can still serve the file.
    }
    const found = await stat(file);
    if (found.isDirectory()) {
      const location = `/${pathname.replace(/^\/+/, "")}/${search}`;
      return void response.writeHead(302, { location }).end();
    }
    if (!found.isFile()) throw new Error("Not a file");

    response.setHeader("cache-control", "no-cache");
    if (/\.html?$/i.test(file)) {
      const page = Buffer.concat([await readFile(file), Buffer.from(reloader)]);
      const type = page.includes("charset") ? "text/html" : "text/html; charset=utf-8";
      return void response.writeHead(200, { "content-type": type }).end(page);
    }
    const options = { root: dirname(file), cacheControl: false };
    const sent = await send(request, `/${encodeURIComponent(basename(file))}`, options);
    await pipeline(sent.stream, response.writeHead(sent.statusCode, sent.headers));
  }

  /** A link may lead out of the folder, or to a dotfile in it. */
  async function find(path: string): Promise<string> {
    const file = await contain(root, path.replaceAll("/", sep), secrets);
    if (isHidden(path) || isHidden(relative(root, file))) throw new Error("Hidden");
    return file;
  }

  function reloadWhenChanged(file: string): void {
    const folder = dirname(file);
    const names = watched.get(folder)?.names ?? new Set();
    names.add(basename(file));
    if (watched.has(folder)) return;
    const watcher = watch(folder, (_event, name) => {
      // A build may replace the whole folder, which ends its watch.
      const replaced = name === basename(folder);
      if (replaced) forget();
      if (!replaced && !names.has(name ?? "")) return;
      clearTimeout(settling);
      settling = setTimeout(() => {
        for (const page of pages.clients) page.send("changed");
      }, settleMilliseconds);
    });
    const forget = (): void => {
      watcher.close();
      watched.delete(folder);
    };
    watched.set(folder, { names, watcher: watcher.on("error", forget) });
  }
}

function refuse(response: ServerResponse, status: number, text: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { "content-type": "text/plain" }).end(text);
}
