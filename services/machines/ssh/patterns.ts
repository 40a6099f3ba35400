/** `*` is any text and `?` any one character. It takes time in proportion to both lengths at most. */
export function matchesPattern(pattern: string, text: string): boolean {
  let [at, from, star, resume] = [0, 0, -1, 0];
  while (from < text.length) {
    if (pattern[at] === "*") [star, resume] = [at++, from];
    else if (pattern[at] === "?" || pattern[at] === text[from]) [at, from] = [at + 1, from + 1];
    else if (star >= 0) [at, from] = [star + 1, ++resume];
    else return false;
  }
  return /^\**$/.test(pattern.slice(at));
}

/** One of the patterns must match, and none of those with a leading `!`. */
export function matchesList(patterns: string[], text: string): boolean {
  const hits = patterns.filter((pattern) => matchesPattern(pattern.replace(/^!/, ""), text));
  return hits.length > 0 && !hits.some((pattern) => pattern.startsWith("!"));
}
