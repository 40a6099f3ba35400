import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import type { SshRoute } from "#contracts/machines.ts";
import { Command } from "./command.ts";
import type { Host } from "./host.ts";
import { type FarSide, createFarSide } from "./machine.ts";
import { findSshd } from "./programs.ts";
import type { ScratchOptions } from "./scratch.ts";
import { Wire } from "./wire.ts";

export const password = "made-up pässword $HOME";

/** With root on Linux, sshd sees accounts of its own, which have passwords and any login shell. */
export const hasOwnAccounts = spawnSync("unshare", ["--mount", "true"]).status === 0;

export interface SshdOptions extends ScratchOptions {
  /** Lines of sshd_config. They come first, so they win. */
  config?: string[];
  /** More accounts, each with its login shell. All share one home. It takes `hasOwnAccounts`. */
  accounts?: Record<string, string>;
}

export interface KeyPair {
  file: string;
  /** `TYPE BASE64`. */
  publicKey: string;
  fingerprint: string;
}

/** A real OpenSSH server on loopback, with its own keys, behind a wire. It ends with the host. */
export interface Sshd extends FarSide {
  wire: Wire;
  user: string;
  /** The wire's. */
  port: number;
  /** One that may sign in. */
  identity: KeyPair;
  hostKeys: Record<"ed25519" | "ecdsa", KeyPair>;
  route: SshRoute;
  /** `ssh://USER@127.0.0.1:PORT` */
  url: string;
  authorize(key: KeyPair): void;
  /** sshd itself, with all that it has logged. */
  server: Command;
}

export function makeKey(file: string, flags = ["-t", "ed25519"], passphrase = ""): KeyPair {
  const keygen = (...args: string[]): string =>
    execFileSync("ssh-keygen", args, { encoding: "utf8" });
  keygen("-q", ...flags, "-N", passphrase, "-C", "", "-f", file);
  const [, fingerprint = ""] = keygen("-l", "-f", `${file}.pub`).split(" ");
  return { file, fingerprint, publicKey: readFileSync(`${file}.pub`, "utf8").trim() };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The words that run a program with these accounts in place of the system's. */
function withAccounts(folder: string, home: string, shells: Record<string, string>): string[] {
  const salted = execFileSync("openssl", ["passwd", "-1", "-stdin"], { input: password })
    .toString()
    .trim();
  const accounts = Object.entries(shells);
  const passwd = accounts.map(([name, shell]) => `${name}:x:0:0::${home}:${shell}\n`);
  writeFileSync(
    join(folder, "passwd"),
    `${passwd.join("")}sshd:x:65534:65534::/run/sshd:/bin/false\n`,
  );
  writeFileSync(
    join(folder, "shadow"),
    accounts.map(([name]) => `${name}:${salted}:20000::::::\n`).join(""),
  );
  mkdirSync(join(folder, "pam.d"));
  const pam = [
    "auth required pam_unix.so nodelay",
    "account required pam_permit.so",
    "session required pam_permit.so",
  ];
  writeFileSync(join(folder, "pam.d", "sshd"), `${pam.join("\n")}\n`);
  const mounts = `for name in passwd shadow pam.d; do mount --bind "$0/$name" /etc/$name; done
    mount -t tmpfs -o mode=755 tmpfs /run; mkdir /run/sshd; exec "$@"`;
  return ["unshare", "--mount", "sh", "-ec", mounts, folder];
}

export async function startSshd(
  host: Host,
  name = "box",
  options: SshdOptions = {},
): Promise<Sshd> {
  const sshd = findSshd();
  if (!sshd) throw new Error("This test needs openssh-server");
  const far = createFarSide(host, name, options);
  const folder = join(far.root, "sshd");
  mkdirSync(folder);
  const identity = makeKey(join(folder, "identity"));
  const hostKeys = {
    ed25519: makeKey(join(folder, "host-ed25519")),
    ecdsa: makeKey(join(folder, "host-ecdsa"), ["-t", "ecdsa"]),
  };
  const authorized = join(folder, "authorized_keys");
  const authorize = ({ publicKey }: KeyPair): void =>
    writeFileSync(authorized, `${publicKey}\n`, { flag: "a" });
  authorize(identity);

  const port = await freePort();
  const variables = Object.entries(far.env).filter(([, value]) => value !== undefined);
  const config = [
    ...(options.config ?? []),
    `ListenAddress 127.0.0.1:${port}`,
    ...Object.values(hostKeys).map(({ file }) => `HostKey ${file}`),
    `AuthorizedKeysFile ${authorized}`,
    `SetEnv ${variables.map(([key, value]) => JSON.stringify(`${key}=${value}`)).join(" ")}`,
    "PidFile none",
    "StrictModes no",
    "PermitRootLogin yes",
    "PermitUserRC no",
    "PasswordAuthentication no",
    "KbdInteractiveAuthentication no",
    "MaxStartups 100",
  ];
  // A Match block among the options must not swallow the lines after it.
  const split = config.findIndex((line) => line.startsWith("Match "));
  const blocks = split < 0 ? [] : config.splice(split, (options.config?.length ?? 0) - split);
  writeFileSync(join(folder, "config"), [...config, ...blocks].join("\n"));

  const user = hasOwnAccounts ? "sailor" : userInfo().username;
  const shells = { [user]: far.env.SHELL ?? "", ...options.accounts };
  const wrapper = hasOwnAccounts ? withAccounts(folder, far.home, shells) : [];
  const [program = "", ...args] = [...wrapper, sshd, "-D", "-e", "-f", join(folder, "config")];
  const server = new Command(program, args, { env: { PATH: "/usr/bin:/bin" } });
  await server.printed(/Server listening/);

  const wire = await Wire.to(port);
  const route: SshRoute = {
    kind: "ssh",
    runtime: "posix",
    host: "127.0.0.1",
    port: wire.port,
    user,
    identity: identity.file,
    hostKey: hostKeys.ed25519.fingerprint,
  };
  const url = `ssh://${user}@127.0.0.1:${wire.port}`;
  return { ...far, wire, user, port: wire.port, identity, hostKeys, route, url, authorize, server };
}

/** Starts an sshd, and adds it as a machine that needs no question answered. */
export async function addSshMachine(
  host: Host,
  name = "box",
  options?: SshdOptions,
): Promise<Sshd> {
  const sshd = await startSshd(host, name, options);
  await host.call("machines.add", { machine: name, route: sshd.route, folder: sshd.project });
  return sshd;
}
