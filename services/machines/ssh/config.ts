import { createHash } from "node:crypto";
import { homedir, hostname, userInfo } from "node:os";
import { join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { Output } from "#contracts/index.ts";
import { type Line, readConfig } from "./config-file.ts";
import { matchesList } from "./patterns.ts";

export interface Destination {
  host: string;
  user?: string;
  port?: number;
}

/** Runs the command of a `Match exec`, and says whether it succeeded. */
export type Exec = (command: string) => Promise<boolean>;

export const systemFolder =
  process.platform === "win32" ? join(process.env.ProgramData ?? "", "ssh") : "/etc/ssh";

/** The user's file, then the system's. */
export function readConfigs(): Promise<Line[][]> {
  const files = [join(homedir(), ".ssh", "config"), join(systemFolder, "ssh_config")];
  return Promise.all(files.map((file) => readConfig(file)));
}

/** The aliases that can be connected to, which leaves out patterns. */
function hostsIn(lines: Line[]): string[] {
  const hosts = lines.flatMap(({ keyword, words, files = [] }) =>
    keyword === "host" ? words.filter((word) => !/^!|[*?]/.test(word)) : files.flatMap(hostsIn),
  );
  return [...new Set(hosts)];
}

/** Merely listing hosts runs no `Match exec`. */
export async function offeredHosts(): Promise<Output<"machines.sshHosts">> {
  const files = await readConfigs();
  const described = hostsIn(files.flat()).map(async (host) => {
    const { hostName, user, port } = await HostConfig.of({ host }, files, async () => false);
    return { host, hostName, user, port };
  });
  return Promise.all(described);
}

/** As with OpenSSH, a `Match final` counts even in a file that is included for other hosts. */
function wantsFinal(files: Line[][]): boolean {
  return files
    .flat()
    .some(({ keyword, words, files: included = [] }) =>
      keyword === "match" ? words.some((word) => /^final$/i.test(word)) : wantsFinal(included),
    );
}

/** These share one setting, so the first of either wins. */
const synonyms: Record<string, string> = {
  proxyjump: "proxy",
  proxycommand: "proxy",
  challengeresponseauthentication: "kbdinteractiveauthentication",
};

/** What the configuration says of one destination. The first value given for a keyword wins. */
export class HostConfig {
  readonly identityFiles: string[] = [];
  readonly #chosen = new Map<string, Line>();
  /** Set for the second reading, which `Match final` asks for. */
  #finalName: string | undefined;

  private constructor(
    readonly destination: Destination,
    private readonly exec: Exec,
  ) {}

  static async of(destination: Destination, files: Line[][], exec: Exec): Promise<HostConfig> {
    const config = new HostConfig(destination, exec);
    for (const lines of files) await config.#apply(lines);
    if (!wantsFinal(files)) return config;
    config.#finalName = config.hostName;
    for (const lines of files) await config.#apply(lines);
    return config;
  }

  line(keyword: string): Line | undefined {
    return this.#chosen.get(keyword);
  }

  value(keyword: string): string | undefined {
    return this.line(keyword)?.words[0];
  }

  flag(keyword: string, usual: boolean): boolean {
    return usual !== (usual ? /^(no|false)$/i : /^(yes|true)$/i).test(this.value(keyword) ?? "");
  }

  get hostName(): string {
    const { host } = this.destination;
    const name = this.value("hostname")?.replaceAll(/%[%h]/g, (token) =>
      token === "%h" ? host : "%",
    );
    return this.#finalName ?? (name ?? host).toLowerCase();
  }

  get user(): string {
    return this.destination.user ?? this.value("user") ?? userInfo().username;
  }

  get port(): number {
    const port = this.destination.port ?? Number(this.value("port") ?? 22);
    if (Number.isInteger(port) && port > 0 && port < 65_536) return port;
    throw new BosunError("failed", `The port in ${this.line("port")?.where} is not a port.`);
  }

  /** Fills in `%h` and its kin. */
  expand(text: string): string {
    const { hostName, user, port, destination } = this;
    const tokens: Record<string, string> = {
      "%": "%",
      C: createHash("sha1").update(`${hostname()}${hostName}${port}${user}`).digest("hex"),
      d: homedir(),
      h: hostName,
      i: `${userInfo().uid}`,
      k: this.value("hostkeyalias") ?? destination.host,
      L: hostname().replace(/\..*/, ""),
      l: hostname(),
      n: destination.host,
      p: `${port}`,
      r: user,
      u: userInfo().username,
    };
    return text.replaceAll(/%(.)/g, (token, letter: string) => tokens[letter] ?? token);
  }

  async #apply(lines: Line[]): Promise<void> {
    let active = true;
    for (const line of lines) {
      const { keyword, words, files } = line;
      if (keyword === "host") active = matchesList(words, this.#finalName ?? this.destination.host);
      else if (keyword === "match") active = await this.#matches(line);
      else if (active && files) for (const included of files) await this.#apply(included);
      else if (active) this.#choose(line);
    }
  }

  #choose(line: Line): void {
    const [value] = line.words;
    if (value === undefined) throw new BosunError("failed", `A value is missing in ${line.where}.`);
    const name = synonyms[line.keyword] ?? line.keyword;
    if (!this.#chosen.has(name)) this.#chosen.set(name, line);
    if (name === "identityfile" && !this.identityFiles.includes(value))
      this.identityFiles.push(value);
  }

  async #matches(line: Line): Promise<boolean> {
    const words = line.words.flatMap((word) => /^(!?[a-z]+)=(.*)/i.exec(word)?.slice(1) ?? word);
    let matches = true;
    for (let word; (word = words.shift()?.toLowerCase());) {
      const criterion = word.replace(/^!/, "");
      const argument = /^(all|final|canonical)$/.test(criterion) ? "" : (words.shift() ?? "");
      matches &&= (await this.#meets(criterion, argument)) === (criterion === word);
    }
    return matches;
  }

  /** Undefined for a criterion that Bosun cannot judge, which then holds neither way. */
  async #meets(criterion: string, argument: string): Promise<boolean | undefined> {
    if (criterion === "all") return true;
    if (criterion === "final" || criterion === "canonical") return this.#finalName !== undefined;
    if (criterion === "exec") return this.exec(this.expand(argument));
    const subject = {
      host: this.hostName,
      originalhost: this.destination.host.toLowerCase(),
      user: this.user,
      localuser: userInfo().username,
      tagged: this.value("tag") ?? "",
    }[criterion];
    const patterns = criterion.endsWith("host") ? argument.toLowerCase() : argument;
    return subject === undefined ? undefined : matchesList(patterns.split(","), subject);
  }
}
