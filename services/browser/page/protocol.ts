// What the service and its script in a page say to each other. All text in it is the page's own.

/** `over` is in view and above the rest, as a dialog or a banner is. */
export type Place = "over" | "in" | "above" | "below";

/** One control, or one run of text. */
export interface Line {
  /** Of its element, within its document. */
  id: number;
  role: string;
  name: string;
  value?: string;
  options?: string[];
  states: string[];
  place: Place;
}

export interface View {
  title: string;
  /** What is in view, then what follows it, then what precedes it. */
  lines: Line[];
  /** At least this many more lie there. */
  left: Record<Place, number>;
}

export interface Match {
  line: Line;
  /** With the line itself, in the page's order. */
  beside: Line[];
}

export interface Changes {
  title: string;
  lines: Line[];
  gone: { id?: number; role: string; name: string }[];
  /** Whether the page wrote to its document, even if that now reads the same. */
  mutated: boolean;
}

export interface Point {
  x: number;
  y: number;
}

export interface FormField {
  label: string;
  type: string;
  autocomplete: string;
  value: string;
}

/** What using a control would set off, as far as the page shows. */
export interface Intent {
  origin: string;
  role: string;
  name: string;
  /** The origin that its form is sent to. */
  sentTo?: string;
  /** The filled fields that it would send. */
  fields: FormField[];
  /** Its value came from the vault. */
  sealed: boolean;
  /** Of an input or a native list. */
  type?: string;
}

/** What the recorder learns of an element. */
export interface Placed {
  locator: { origin: string; role: string; name: string; section?: string; row?: string[] };
  /** Attributes that say what a field is for. */
  hints: string;
  /** It does not show what it holds. */
  concealed: boolean;
}

export interface Located {
  /** Of the first match. */
  id?: number;
  matches: number;
  /** How many have the role and name, wherever they are. */
  named: number;
  frames: number[];
}

export type Fault = "stale" | "changed" | "hidden" | "disabled" | "covered" | "moving" | "unfit";

export type Answer = { value: unknown } | { fault: Fault; detail?: string };

/** Characters of one text that leave a page. */
export const longestText = 1_000_000;

export type Gesture = "click" | "enter" | "other";
export type Scroll = "always" | "if needed" | "never";
export type Verdict = "landed" | "stopped" | "unseen";

/** What the script does. Each is explained where it is written, under `script/`. */
export interface Methods {
  observe(most: number, within: number | null): View;
  find(wanted: string, most: number, within: number | null): { matches: Match[]; frames: number[] };
  extract(within: number | null): (string | number)[];
  drawnTexts(): string[];
  conceal(indices: number[]): void;
  reveal(): void;
  watch(): void;
  changes(): Changes;
  aim(id: number, scroll: Scroll): Promise<Point>;
  prepareClick(id: number): Promise<Point>;
  through(frameId: number, point: Point): Promise<Point>;
  arm(id: number): void;
  disarm(): Verdict;
  intentOf(id: number, gesture: Gesture): Intent;
  placeOf(id: number | null): Placed;
  locate(wanted: Placed["locator"]): Located;
  focusedId(): number;
  focus(id: number): void;
  fill(id: number, text: string, secretFor: string | null): boolean;
  select(id: number, wanted: string[]): void;
  scroll(id: number | null, to: string | null): Promise<boolean>;
  nextChange(milliseconds: number): Promise<void>;
  nextFrame(): Promise<unknown>;
  nextTask(): Promise<unknown>;
}
