// The script that a link begins with on another machine. It fetches the programs if they are missing,
// sees that their outpost runs, and then only passes bytes. It ends with the link.

import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import type { Socket } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf } from "#contracts/errors.ts";
import { logOf, startDetached } from "./detach.ts";
import { callPost } from "./post.ts";
import {
  type Greeting,
  type Order,
  type Parcel,
  type Report,
  type Site,
  type Wish,
  lineOf,
  readLine,
  readUntil,
} from "./protocol.ts";
import { unpack } from "./unpack.ts";

/** The host puts this ahead of the script. */
declare const ORDER: Order;

/** An outpost that takes longer than this to greet, or to leave, is stuck. */
const patienceMilliseconds = 20_000;

const { stdin, stdout } = process;
const report = (news: Report): void => void stdout.write(lineOf(news));

async function main({ name, version }: Order): Promise<void> {
  const given = join(homedir(), ".bosun", name);
  mkdirSync(given, { recursive: true, mode: 0o700 });
  const folder = realpathSync(given);
  const { platform, arch } = process;
  const site: Site = { folder, platform, arch, node: process.version };
  // A home folder can be shared by machines of different kinds.
  const programs = join(folder, "programs", `${version}-${platform}-${arch}`);

  if (!existsSync(programs)) {
    report({ lacks: site });
    const parcel = await readLine<Parcel>(stdin);
    const bytes = await readUntil(stdin, (arrived, before) =>
      before + arrived.length < parcel.size ? undefined : parcel.size - before,
    );
    unpack(parcel, bytes, programs);
  }

  const outpost = await reachOutpost(folder, programs, version);
  outpost.write(lineOf("link" satisfies Wish));
  report({ ready: site });
  outpost.on("close", () => stdout.write("", () => process.exit(0)));
  stdin.on("close", () => process.exit(0));
  stdout.on("error", () => process.exit(0));
  stdin.pipe(outpost).pipe(stdout);
}

async function reachOutpost(folder: string, programs: string, version: string): Promise<Socket> {
  for (let attempt = 0; attempt < 4; attempt++) {
    const socket = await callPost(folder);
    if (!socket) {
      await startDetached(folder, programs, "outpost", [version]);
      continue;
    }
    const stuck = setTimeout(
      () => fail("The outpost does not answer", folder),
      patienceMilliseconds,
    );
    const greeting = await readLine<Greeting>(socket).catch(() => undefined);
    if (greeting && greeting.version !== version) {
      socket.resume().write(lineOf("leave" satisfies Wish));
      await once(socket, "close").catch(() => {});
    }
    clearTimeout(stuck);
    if (greeting?.version === version) return socket;
  }
  throw new Error(`The outpost does not start: ${lastWords(logOf(folder, "outpost"))}`);
}

function lastWords(log: string): string {
  const lines = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : [];
  const line = lines.findLast((each) => /"msg"|error/i.test(each)) ?? "";
  return (/"msg":"(.*)"\}$/.exec(line)?.[1] ?? line).slice(0, 500);
}

function fail(cause: string, folder?: string): void {
  const hint = folder && `See ${logOf(folder, "outpost")} on that machine.`;
  report({ failed: { code: "failed", message: `${cause.replace(/\.$/, "")}.`, hint } });
  stdout.write("", () => process.exit(1));
}

main(ORDER).catch((error: unknown) => fail(messageOf(error)));
