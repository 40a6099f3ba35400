import { createHash } from "node:crypto";
import { messageOf } from "#contracts/errors.ts";

/** The file of a release that `wanted` picks from its list of SHA-256 sums, if there is one. */
export async function downloadChecked(
  sumsUrl: string,
  wanted: (name: string) => boolean,
  onQuarter: (percent: number) => void = () => {},
): Promise<{ name: string; bytes: Buffer } | undefined> {
  const lines = String(await download(sumsUrl, () => {})).split("\n");
  const entries = lines.map((line) => line.trim().split(/\s+\*?/));
  const [expected, name] = entries.find(([, each = ""]) => wanted(each)) ?? [];
  if (!name) return undefined;
  const bytes = await download(new URL(name, sumsUrl).href, onQuarter);
  if (createHash("sha256").update(bytes).digest("hex") === expected) return { name, bytes };
  throw new Error(`${name} does not match its checksum.`);
}

async function download(url: string, onQuarter: (percent: number) => void): Promise<Buffer> {
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(new Error("nothing came for 30 s")), 30_000);
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const total = Number(response.headers.get("content-length") ?? Infinity);
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      const before = Math.floor((4 * received) / total);
      watchdog.refresh();
      chunks.push(chunk);
      received += chunk.length;
      const after = Math.floor((4 * received) / total);
      if (after > before && after <= 4) onQuarter(after * 25);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const reason = messageOf((error as Error).cause ?? error);
    throw new Error(`Could not download ${url} (${reason}).`, { cause: error });
  } finally {
    clearTimeout(watchdog);
  }
}
