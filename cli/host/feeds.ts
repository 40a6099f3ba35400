import { FeedClient, type Socket } from "#client/feeds.ts";
import { findHome } from "#runtime/home.ts";
import { findAddress } from "./address.ts";
import { openSocket } from "./dial.ts";

/** Load this with `import()`, so that only commands that follow a feed pay for `ws`. Close it when done. */
export function openFeeds(onLost?: () => void): FeedClient {
  const home = findHome();
  const dial = (): Socket => {
    const address = findAddress(home);
    return address ? openSocket(address, "/api/feed") : refusedSocket();
  };
  return new FeedClient(dial, (connected) => connected || onLost?.());
}

/** Acts as a connection that was refused, so that the client tries again later. */
function refusedSocket(): Socket {
  return {
    OPEN: 1,
    readyState: 0,
    send() {},
    close() {},
    addEventListener(type: string, listener: (event: { data: unknown }) => void) {
      if (type === "close") setImmediate(listener, { data: undefined });
    },
  };
}
