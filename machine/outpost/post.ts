import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  linkSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  watch,
  writeFileSync,
} from "node:fs";
import { type Server, type Socket, connect } from "node:net";
import { dirname, join } from "node:path";
import { isPrivateAddress, keeperAddress } from "../keeper/protocol.ts";

// Node has no file lock. So the post is held by whoever listens at the address in the claim with the
// highest number, and a claim is made by a hard link, which only one of several can make.

const claimsOf = (folder: string): string => join(folder, "private", "claims");

function numbersIn(claims: string): number[] {
  mkdirSync(claims, { recursive: true, mode: 0o700 });
  return readdirSync(claims)
    .filter((name) => /^\d+$/.test(name))
    .map(Number);
}

const latestIn = (claims: string): number => Math.max(0, ...numbersIn(claims));

/** A connection to the outpost that serves a folder, if one does. */
export function callPost(folder: string): Promise<Socket | undefined> {
  const claims = claimsOf(folder);
  return callClaim(join(claims, String(latestIn(claims))));
}

async function callClaim(claim: string): Promise<Socket | undefined> {
  try {
    const address = readFileSync(claim, "utf8");
    if (!isPrivateAddress(address)) return undefined;
    const socket = connect(address);
    await once(socket, "connect");
    return socket.on("error", () => {});
  } catch {
    return undefined;
  }
}

/** Has the server listen as the folder's one outpost. False if another is that already. */
export async function takePost(folder: string, server: Server): Promise<boolean> {
  const claims = claimsOf(folder);
  const name = randomUUID().slice(0, 5);
  // Beside the keeper's, where a sandbox hides it, and with a name that is no longer.
  const keeper = keeperAddress(join(folder, "private", "keeper"));
  const address = `${keeper.replace(/socket$/, "")}-${name}`;
  if (process.platform !== "win32") mkdirSync(dirname(address), { recursive: true, mode: 0o700 });
  if (!isPrivateAddress(address)) throw new Error(`${dirname(address)} is open to other users`);
  await once(server.listen(address), "listening");

  const draft = join(claims, `draft-${name}`);
  mkdirSync(claims, { recursive: true, mode: 0o700 });
  writeFileSync(draft, address);
  try {
    for (;;) {
      const latest = latestIn(claims);
      const holder = await callClaim(join(claims, String(latest)));
      holder?.destroy();
      if (holder) return false;
      if (claim(draft, claims, latest + 1)) return true;
    }
  } finally {
    rmSync(draft);
  }
}

/**
 * One that cannot be called loses the post while it lives, as when its socket has been cleared out
 * of /tmp or its folder deleted. Returns the function that stops watching.
 */
export function watchPost(folder: string, server: Server, onLost: () => void): () => void {
  const claims = claimsOf(folder);
  const mine = latestIn(claims);
  const look = (): void => {
    if (!isHeld(claims, mine, server)) onLost();
  };
  try {
    const watcher = watch(claims, { persistent: false }, look).on("error", look);
    return () => watcher.close();
  } catch {
    // The system has no watch to spare, which is no reason to refuse all work.
    return () => {};
  }
}

function isHeld(claims: string, number: number, server: Server): boolean {
  try {
    const address = readFileSync(join(claims, String(number)), "utf8");
    return address === server.address() && latestIn(claims) === number;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOENT";
  }
}

function claim(draft: string, claims: string, number: number): boolean {
  const mine = join(claims, String(number));
  try {
    linkSync(draft, mine);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
  // One who was slow may have taken a number that was cleared away meanwhile.
  if (latestIn(claims) !== number) return false;
  for (const old of numbersIn(claims).filter((each) => each < number)) {
    const file = join(claims, String(old));
    const address = readFileSync(file, "utf8");
    if (process.platform !== "win32" && address) rmSync(address, { force: true });
    rmSync(file, { force: true });
  }
  return true;
}
