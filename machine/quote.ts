/** One word for sh, bash or zsh. */
export function quotePosix(word: string): string {
  return /^[\w@:=./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A string for PowerShell, which also takes typographic quotes to end one. */
export function quotePowerShell(word: string): string {
  return `'${word.replaceAll(/['\u2018-\u201b]/g, "$&$&")}'`;
}

/** The arguments that make PowerShell run a script, with no quoting in between. */
export function encodedCommand(script: string): string[] {
  return ["-EncodedCommand", Buffer.from(script, "utf16le").toString("base64")];
}

/** One word of a command, for a person on this machine to paste. */
export function quote(word: string): string {
  if (process.platform === "win32") return /^[\w@:=.\\/-]+$/.test(word) ? word : `"${word}"`;
  return quotePosix(word);
}
