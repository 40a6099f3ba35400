import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Access, Plan } from "./rules.ts";
import type { SystemSandbox } from "./system.ts";

/** For names, certificates, the Keychain, logs and file events. None of them starts a program. */
const services = [
  "com.apple.system.opendirectoryd.libinfo",
  "com.apple.system.opendirectoryd.membership",
  "com.apple.system.notification_center",
  "com.apple.system.logger",
  "com.apple.logd",
  "com.apple.bsd.dirhelper",
  "com.apple.trustd",
  "com.apple.trustd.agent",
  "com.apple.ocspd",
  "com.apple.SecurityServer",
  "com.apple.securityd.xpc",
  "com.apple.SystemConfiguration.configd",
  "com.apple.SystemConfiguration.DNSConfiguration",
  "com.apple.dnssd.service",
  "com.apple.FSEvents",
];

const basis = [
  "(version 1)",
  "(deny default)",
  "(allow process-exec process-fork pseudo-tty ipc-posix-sem ipc-posix-shm system-socket)",
  "(allow signal process-info* (target same-sandbox))",
  "(allow sysctl-read user-preference-read file-read* file-map-executable)",
  '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
  '(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|ptmx|tty|ttys[0-9]+|fd/[0-9]+)$"))',
  `(allow mach-lookup ${services.map((name) => `(global-name "${name}")`).join(" ")})`,
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
];

/** A later line overrides an earlier one. */
const lines: Record<Access, (path: string) => string[]> = {
  write: (path) => [
    `(allow file-read-data file-write* (subpath ${path}))`,
    `(deny file-write-unlink (literal ${path}))`,
  ],
  read: (path) => [
    `(allow file-read-data (subpath ${path}))`,
    `(deny file-write* (subpath ${path}))`,
  ],
  hide: (path) => [`(deny file-read-data file-write* (subpath ${path}))`],
};

/** Paths are passed as parameters, so that no name can be read as a part of the profile. */
export function seatbeltArguments({ rules, common, temp, sockets }: Plan): string[] {
  const all = [...rules, { path: temp, access: "write" as const }];
  const profile = [
    ...basis,
    ...all.flatMap(({ access }, index) => {
      const path = `(param "P${index}")`;
      const connects = index === rules.length || (sockets && access === "write");
      return [...lines[access](path), ...(connects ? [`(allow network* (subpath ${path}))`] : [])];
    }),
    // Git takes this lock to delete any ref.
    ...(common ? ['(allow file-write* (literal (param "LOCK")))'] : []),
  ];
  return [
    "-p",
    profile.join("\n"),
    ...all.flatMap(({ path }, index) => ["-D", `P${index}=${path}`]),
    ...(common ? ["-D", `LOCK=${common}/packed-refs.lock`] : []),
  ];
}

/** A profile can only refuse a file, so its reader is told of a copy. */
async function copiesFor({ rules, temp }: Plan): Promise<Record<string, string>> {
  const variables: Record<string, string> = {};
  for (const { standIn } of rules) {
    if (!standIn?.variable) continue;
    const copy = join(temp, standIn.variable);
    await writeFile(copy, standIn.text);
    variables[standIn.variable] = copy;
  }
  return variables;
}

export const seatbelt: SystemSandbox = {
  name: "sandbox-exec",
  shared: [],
  tempAt: (temp) => temp,
  hint: "macOS cannot nest sandboxes. Start Bosun from a terminal that is not in one.",
  wrap: async (program, plan) => ({
    ...program,
    env: { ...program.env, ...(await copiesFor(plan)) },
    command: "/usr/bin/sandbox-exec",
    args: [...seatbeltArguments(plan), program.command, ...program.args],
  }),
};
