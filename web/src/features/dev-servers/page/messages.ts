// Between the Preview panel and the script in its frame. The page can forge all that it sends.

export interface Picked {
  path: string;
  selector: string;
  html: string;
  component?: string;
  source?: string;
}

export type ToPage = { bosun: "pick"; on: boolean } | { bosun: "hello" };

export type FromPage =
  | { bosun: "at"; path: string }
  | { bosun: "loaded" }
  | { bosun: "error"; text: string }
  | { bosun: "picked"; element: Picked }
  | { bosun: "cancelled" };
