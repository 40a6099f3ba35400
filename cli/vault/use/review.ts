import type { CallAction, Review, RunAction } from "#contracts/vault-use.ts";

type Line = [label: string, text: string];

/** Spells out line ends and whatever else could make one thing read as another. */
function plain(text: string): string {
  return text.replace(
    /(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

function quoted(heading: string, text: string): string {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return `${plain(heading)}\n${lines.map((line) => `  | ${plain(line)}`).join("\n")}\n`;
}

function runLines({ program, args, cwd, environment, files, machine }: RunAction): Line[] {
  const where: Line[] = machine ? [["Machine", `${machine.name} (${machine.address})`]] : [];
  return [
    ...where,
    ["Program", program],
    ...args.map((arg): Line => ["Argument", /^[^\s"]+$/.test(arg) ? arg : JSON.stringify(arg)]),
    ["Folder", cwd],
    ...Object.entries(environment).map((pair): Line => ["Variable", pair.join("=")]),
    ...files.map(({ path, real, sha256, text }): Line => [
      "File",
      `${path}${real === path ? "" : ` -> ${real}`} (SHA-256 ${sha256.slice(0, 16)}${text === undefined ? ", not shown" : ""})`,
    ]),
  ];
}

function callLines({ method, url, headers }: CallAction): Line[] {
  return [
    ["Request", `${method} ${url}`],
    ...Object.entries(headers).map((pair): Line => ["Header", pair.join(": ")]),
  ];
}

function actionLines(action: Review["action"]): Line[] {
  if (action.type === "fill") return [["Page", action.origin]];
  const lines = action.type === "run" ? runLines(action) : callLines(action);
  return [...lines, ["Timeout", `${action.timeout} seconds`]];
}

function warningOf({ action, actor }: Review): string {
  if (action.type === "fill")
    return "The page, and every script in it, can read what is put into its fields.";
  if (action.type === "call")
    return action.url.startsWith("http:") ? "The secret is sent without encryption." : "";
  const sandbox = actor.confined ? "THIS RUNS OUTSIDE THE SESSION'S SANDBOX. " : "";
  const trust = action.machine
    ? `THE SECRETS GO TO ${action.machine.name}, and these files are as it reports them. `
    : "";
  return `${sandbox}${trust}The program runs as you, and can keep or send the secrets. Files that it loads by itself are not checked.`;
}

/** Long texts come first, so that they cannot push the facts off the screen. */
export function describeReview(review: Review): string {
  const { actor, action, bindings, purpose, digest } = review;
  const texts =
    action.type === "run"
      ? action.files.map(({ path, text }) => text && quoted(`Contents of ${path}:`, text))
      : [action.type === "call" && action.body && quoted("Body:", action.body)];
  const asker = actor.session
    ? `${actor.agent} in session ${actor.session}`
    : "a program outside Bosun";
  const lines: Line[] = [
    ["Asked by", asker],
    ...actionLines(action),
    ...bindings.map(({ label, field, into }): Line => ["Secret", `${label}: ${field} -> ${into}`]),
    ["Digest", digest],
  ];
  const facts = lines.map(([label, text]) => `${label.padEnd(10)}${plain(text)}\n`).join("");
  const reason = quoted("The agent's reason (unverified):", purpose);
  return [...texts, reason, facts, warningOf(review)].filter(Boolean).join("\n");
}
