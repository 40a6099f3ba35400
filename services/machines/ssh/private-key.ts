import { createPrivateKey } from "node:crypto";
import ssh2, { type ParsedKey } from "ssh2";

const openSshMagic = "openssh-key-v1\0";

export function parseKey(data: string | Buffer, passphrase?: string): ParsedKey | undefined {
  const parsed: unknown = ssh2.utils.parseKey(data, passphrase);
  return parsed instanceof Error ? undefined : ([parsed].flat()[0] as ParsedKey | undefined);
}

/** Undefined if the passphrase is wrong, or it is no key that can be used. */
export function openPrivateKey(given: string, passphrase?: string): ParsedKey | undefined {
  // A key that was pasted may have gained indents, or other line ends.
  const text = given
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .join("\n");
  const key = parseKey(fromPkcs8(text, passphrase) ?? text, passphrase);
  return key?.isPrivateKey() ? key : undefined;
}

/** Cloud consoles hand out PKCS #8, which ssh2 does not read. */
function fromPkcs8(text: string, passphrase = ""): string | undefined {
  if (!/BEGIN (ENCRYPTED )?PRIVATE KEY/.test(text)) return undefined;
  try {
    const key = createPrivateKey({ key: text, passphrase });
    const type = key.asymmetricKeyType === "rsa" ? "pkcs1" : "sec1";
    return key.export({ format: "pem", type }).toString();
  } catch {
    return undefined;
  }
}

/** OpenSSH's format begins with its cipher, two strings about that, a count and the public key. */
function headerOf(text: string): { cipher: string; publicKey: Buffer } | undefined {
  const bytes = Buffer.from(text.replaceAll(/-----.*-----/g, ""), "base64");
  if (!bytes.toString("latin1").startsWith(openSshMagic)) return undefined;
  let at = openSshMagic.length;
  const next = (): Buffer => {
    const length = at + 4 <= bytes.length ? bytes.readUInt32BE(at) : 0;
    return bytes.subarray(at + 4, (at += 4 + length));
  };
  const [cipher] = [next(), next(), next()];
  at += 4;
  return { cipher: cipher.toString(), publicKey: next() };
}

export function isEncrypted(text: string): boolean {
  const header = headerOf(text);
  return header ? header.cipher !== "none" : /ENCRYPTED|^Encryption: aes/m.test(text);
}

/** The public half, where it can be had without the passphrase. The text may be just that. */
export function publicKeyIn(text: string): ParsedKey | undefined {
  const header = headerOf(text);
  return header ? parseKey(header.publicKey) : (openPrivateKey(text) ?? parseKey(text));
}
