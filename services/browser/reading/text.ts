// How a page's text is written into a reply, where it must stay data.

export function clip(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** Takes out what could end a line or reorder it, and whatever would read as a reference. */
export function defuse(text: string): string {
  return text
    .replace(/(?!\u200d)\p{Cf}/gu, "")
    .replace(/(?!\t)[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")
    .replace(/\[(?=\s*ref\s*=)/gi, "(")
    .replace(/(ref)=(?=e\d)/gi, "$1:");
}

/** The start of a text that fits, cut between characters. */
export function cut(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(bytes, 0)));
  return text.slice(0, read);
}

/** In quotes, and in at most that many bytes, whatever its characters and their escapes take. */
export function quoteWithin(text: string, bytes: number): string {
  for (let room = bytes; ; room *= 0.9) {
    const kept = cut(text, room);
    const quoted = JSON.stringify(defuse(kept.length < text.length ? `${kept}…` : kept));
    if (Buffer.byteLength(quoted) <= bytes || !kept) return quoted;
  }
}

export function sizeOf(lines: string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}

/** As many as fit. Each is written only when its turn comes, since writing gives out references. */
export function fit<T>(items: T[], bytes: number, write: (item: T) => string): string[] {
  const lines: string[] = [];
  let room = bytes;
  for (const item of items) {
    const line = write(item);
    room -= sizeOf([line]);
    if (room < 0) break;
    lines.push(line);
  }
  return lines;
}
