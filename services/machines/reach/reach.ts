import type { Duplex } from "node:stream";

/** A way onto a machine. Its kinds differ only in how they start Node there. */
export interface Reach {
  /**
   * Runs a CommonJS script of any length under that machine's Node. The stream is the script's stdin
   * and stdout, and nothing else: no banner, and no output of a login script.
   */
  startNode(script: string): Promise<Duplex>;
  /** Resolves with the reason once it is lost or closed. */
  closed: Promise<string>;
  close(): void;
}
