import { BosunError } from "#contracts/errors.ts";
import type { FromTerminal, Size, TerminalExit, ToTerminal } from "#contracts/terminal-messages.ts";
import { retryDelay } from "./retry.ts";
import { type Dial, type Stream, openStream } from "./streams.ts";

export interface Display {
  /** Drops all that is shown. It comes first on each connection, and after falling behind. */
  reset(): void;
  resize(size: Size): void;
  /** Calls back once it is drawn. */
  draw(output: string, onDrawn: () => void): void;
  onExit?(exit: TerminalExit): void;
  /** Keys are dropped while there is no connection: typed blind, they could arrive too late. */
  onConnection?(connected: boolean): void;
}

/** Keeps a display in step with a terminal, across restarts of everything between them. */
export class TerminalClient {
  /** Resolves after `close`. Rejects if the terminal is gone. */
  readonly closed: Promise<void>;
  #stream: Stream | undefined;
  #wanted = true;
  #attempt = 0;
  #room: Size | undefined;
  /** A size that was sent may have been dropped, until the terminal tells of one. */
  #fitting = false;
  #size: Size | undefined;

  constructor(
    private readonly dial: Dial,
    private readonly terminal: string,
    private readonly display: Display,
  ) {
    this.closed = this.#stayAttached();
  }

  /** Of several viewers, the last to type or to change its size decides the terminal's. */
  type(keys: string): void {
    if (this.#room && !sameSize(this.#room, this.#size)) this.send({ size: this.#room });
    // A paste of any length, in lines that a terminal takes, and never cut within a character.
    for (const [part] of keys.matchAll(/.{1,65536}/gsu)) this.send({ keys: part });
  }

  /** Says how much room the display has. */
  fit(room: Size): void {
    if (sameSize(room, this.#room)) return;
    this.#room = room;
    this.#fitting = true;
    this.send({ size: room });
  }

  send(message: ToTerminal): void {
    void this.#stream?.write(encode(message));
  }

  close(): void {
    this.#wanted = false;
    this.#stream?.close();
  }

  async #stayAttached(): Promise<void> {
    while (this.#wanted) {
      try {
        await this.#attach();
      } catch (error) {
        const passing = error instanceof BosunError && /^(unavailable|link_down)$/.test(error.code);
        if (!passing) throw error;
      }
      if (!this.#wanted) return;
      this.display.onConnection?.(false);
      await new Promise((resolve) => setTimeout(resolve, retryDelay(++this.#attempt)));
    }
  }

  #attach(): Promise<void> {
    const { display, terminal } = this;
    const decoder = new TextDecoder();
    let unfinished = "";
    let connected = false;
    let drawn = 0;

    const report = (): void => {
      void stream.write(encode({ drawn }));
      drawn = 0;
    };
    const draw = (output: string): void =>
      display.draw(output, () => {
        if (drawn === 0) queueMicrotask(report);
        drawn += output.length;
      });
    const show = (message: FromTerminal): void => {
      if ("screen" in message) display.reset();
      if ("size" in message) display.resize((this.#size = message.size));
      if ("size" in message && !("screen" in message)) this.#fitting = false;
      if ("screen" in message && message.screen) draw(message.screen);
      if ("output" in message) draw(message.output);
      if ("exit" in message) display.onExit?.(message.exit);
      if (connected) return;
      connected = true;
      this.#attempt = 0;
      this.#stream = stream;
      if (this.#fitting && this.#room) this.send({ size: this.#room });
      display.onConnection?.(true);
    };

    const stream: Stream = openStream(this.dial, "terminals.attach", { terminal }, (bytes) => {
      if (!this.#wanted) return stream.close();
      const lines = (unfinished + decoder.decode(bytes, { stream: true })).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) show(JSON.parse(line));
    });
    // Only on the first connection does typing wait for it.
    if (this.#attempt === 0) this.#stream = stream;
    return stream.closed;
  }
}

function sameSize(size: Size, other: Size | undefined): boolean {
  return size.columns === other?.columns && size.rows === other.rows;
}

function encode(message: ToTerminal): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${JSON.stringify(message)}\n`);
}
