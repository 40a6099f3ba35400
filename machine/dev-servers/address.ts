export interface Address {
  port: number;
  path: string;
}

const printedAddress =
  /(?<local>Local:\s+)?(?<scheme>http|ws):\/\/(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):(?<port>\d+)(?<path>\/[\w~%/.-]*)?/g;
const firstEphemeralPort = 32_768;

/**
 * Which of the ports that a dev server listens on has its pages. What it printed only ranks them,
 * so no output can point the preview at another program.
 */
export function chooseAddress(ports: number[], logs: string, chosen?: number): Address | undefined {
  const printed = [...logs.matchAll(printedAddress)].map(({ groups = {} }) => groups);
  const candidates = ports.flatMap((port) => {
    const mentions = printed.filter((each) => Number(each.port) === port);
    const pages = mentions.filter(({ scheme }) => scheme === "http");
    const isDebugger = mentions.length > 0 && pages.length === 0;
    if (chosen === undefined ? isDebugger : port !== chosen) return [];
    const local = pages.find((each) => each.local);
    const rank = local ? 0 : pages.length > 0 ? 1 : port < firstEphemeralPort ? 2 : 3;
    return { port, path: (local?.path ?? "/").replace(/^\/+/, "/"), rank };
  });
  const [best] = candidates.toSorted((a, b) => a.rank - b.rank || a.port - b.port);
  return best && { port: best.port, path: best.path };
}
