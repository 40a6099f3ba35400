// The clients import this, so it holds no schema.

/** Made on first use, as that loads the locale's tables. */
let collator: Intl.Collator | undefined;

/** The order in which people expect names: `file2` comes before `file10`. */
export function byName(one: string, other: string): number {
  collator ??= new Intl.Collator(undefined, { numeric: true });
  return collator.compare(one, other);
}
