import { BosunError } from "#contracts/errors.ts";
import { limits } from "#contracts/limits.ts";
import type { Fields } from "#runtime/fields.ts";
import { Lines } from "./keeper/lines.ts";

/** The lines of a stream that are not blank. Unlike `readline`, it has a limit and keeps U+2028. */
export async function* linesOf(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const lines = new Lines(limits.agentLine);
  const take = (): string[] =>
    Buffer.concat(lines.take())
      .toString()
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  for await (const chunk of bytes) {
    if (!lines.add(chunk))
      throw new BosunError("too_large", `A line is longer than ${limits.agentLine / 2 ** 20} MiB.`);
    yield* take();
  }
  lines.endLine();
  yield* take();
}

/** The JSON object that a line holds, or undefined for any other line. */
export function recordOf(line: string): Fields | undefined {
  if (!line.startsWith("{")) return undefined;
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
