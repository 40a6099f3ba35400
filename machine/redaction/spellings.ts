/** One way to write a secret, with a character for each byte. */
export interface Spelling {
  text: string;
  /** Base64 mixes a secret's first and last bits with its neighbours', in one more character. */
  before: number;
  after: number;
}

/** A line of a key is secret by itself, but a shorter one would match all over the place. */
const shortestLine = 8;
const shortestEncoding = 3;

export function spellingsOf(secret: string): Spelling[] {
  const escaped = [JSON.stringify(secret).slice(1, -1), ...urlEncodings(secret)];
  const whole = new Set([secret, secret.trim(), ...escaped].filter(Boolean));
  const lines = secret.split("\n").map((line) => line.trim());
  const plain = [...whole, secret.replaceAll(" ", "+")]
    .concat(lines.filter(({ length }) => length >= shortestLine))
    .map((text) => exactly(Buffer.from(text).toString("latin1")));
  const encoded = [...whole]
    .flatMap((text) => encodingsOf(Buffer.from(text)))
    // Less its last byte, which also matches the other byte order.
    .concat({
      text: Buffer.from(secret, "utf16le").toString("latin1").slice(0, -1),
      before: 0,
      after: 1,
    })
    .filter(({ text }) => text.length >= shortestEncoding);
  const all = [...plain.filter(({ text }) => text), ...encoded];
  return [...new Map(all.map((spelling) => [JSON.stringify(spelling), spelling])).values()];
}

function exactly(text: string): Spelling {
  return { text, before: 0, after: 0 };
}

function urlEncodings(secret: string): string[] {
  // By way of bytes, as half a surrogate pair cannot be encoded.
  const text = Buffer.from(secret).toString();
  return [encodeURIComponent(text), new URLSearchParams({ "": text }).toString().slice(1)];
}

function encodingsOf(bytes: Buffer): Spelling[] {
  const hex = bytes.toString("hex");
  const base64 = [0, 1, 2].flatMap((offset) => {
    const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
    const [from, to] = [Math.ceil((offset * 8) / 6), Math.floor((shifted.length * 8) / 6)];
    const edges = { before: Math.sign(offset), after: Math.sign(shifted.length % 3) };
    return (["base64", "base64url"] as const).map((alphabet) => ({
      text: shifted.toString(alphabet).slice(from, to),
      ...edges,
    }));
  });
  return [exactly(hex), exactly(hex.toUpperCase()), ...base64];
}
