import { z } from "zod";
import { BosunError } from "#contracts/errors.ts";

// The format is that of FORMAT.md in github.com/agentclientprotocol/registry.

const word = z.string().regex(/^[^\0]*$/);
const line = z.string().regex(/^\P{Cc}{1,100}$/u);
const webAddress = z.url({ protocol: /^https?$/ });
const start = {
  args: z.array(word).default([]),
  env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), word).default({}),
};
// A name that began with a dash would be read as an option.
const Package = z.object({ package: z.string().regex(/^[@\w]\S*$/), ...start });
const Binary = z.object({
  archive: webAddress,
  sha256: z
    .string()
    .regex(/^[\da-f]{64}$/i)
    .nullish(),
  cmd: word.regex(/\w/).refine((path) => !/^([\\/]|\w:)|(^|[\\/])\.\.([\\/]|$)/.test(path)),
  ...start,
});

const Entry = z.object({
  // It names a folder.
  id: z.string().regex(/^[a-z\d][a-z\d-]{0,63}$/),
  name: line,
  version: line,
  description: z.string().catch(""),
  license: line.optional().catch(undefined),
  website: webAddress.optional().catch(undefined),
  repository: webAddress.optional().catch(undefined),
  distribution: z.object({
    npx: Package.nullish(),
    uvx: Package.nullish(),
    binary: z.record(z.string(), Binary).nullish(),
  }),
});
export type RegistryEntry = z.infer<typeof Entry>;

/** How an agent is got and started here. With a download, the program is a path inside that. */
export interface Recipe {
  command: string[];
  variables: Record<string, string>;
  download?: { archive: string; sha256?: string };
}

/** One entry that is malformed, or in a later format, does not hide the others. */
export function readRegistry(text: string): { entries: RegistryEntry[]; skipped: number } {
  let agents: unknown[];
  try {
    ({ agents } = z.object({ agents: z.array(z.unknown()) }).parse(JSON.parse(text)));
  } catch {
    const hint = "Check the registry's address. It should lead to a registry.json.";
    throw new BosunError("failed", "What came back is not an ACP registry.", hint);
  }
  const valid = agents.flatMap((agent) => Entry.safeParse(agent).data ?? []);
  const entries = [...new Map(valid.map((entry) => [entry.id, entry])).values()];
  return { entries, skipped: agents.length - entries.length };
}

/** A build for this platform comes first, as it needs no other program. */
export function recipeOf({ distribution }: RegistryEntry, platform: string): Recipe | undefined {
  const { npx, uvx, binary } = distribution;
  const build = binary?.[platform];
  if (build) {
    const download = { archive: build.archive, sha256: build.sha256?.toLowerCase() };
    return { command: [build.cmd, ...build.args], variables: build.env, download };
  }
  if (npx) return { command: ["npx", "--yes", npx.package, ...npx.args], variables: npx.env };
  return uvx ? { command: ["uvx", uvx.package, ...uvx.args], variables: uvx.env } : undefined;
}
