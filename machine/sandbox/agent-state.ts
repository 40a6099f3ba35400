import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Program } from "../keeper/protocol.ts";
import type { Needs } from "./plan.ts";

/** A folder that an agent must write to. */
interface StateFolder {
  /** The variables that move it, the strongest first, each with the path below it. */
  roots: Record<string, string>;
  /** What in it makes the agent run code, each with what stands in for it. Null is a folder. */
  settings?: Record<string, string | null>;
}

const emptyJson = "{}\n";

/** By the catalog's ids. */
const stateFolders: Record<string, StateFolder[]> = {
  claude: [
    {
      roots: { CLAUDE_CONFIG_DIR: "", HOME: ".claude" },
      settings: {
        "settings.json": emptyJson,
        hooks: null,
        plugins: null,
        agents: null,
        commands: null,
        skills: null,
      },
    },
  ],
  codex: [
    { roots: { CODEX_HOME: "", HOME: ".codex" }, settings: { "config.toml": "", rules: null } },
  ],
  gemini: [
    {
      roots: { GEMINI_CLI_HOME: ".gemini", HOME: ".gemini" },
      settings: { "settings.json": emptyJson, extensions: null, commands: null, policies: null },
    },
  ],
  opencode: [
    { roots: { XDG_DATA_HOME: "opencode", HOME: ".local/share/opencode" } },
    { roots: { XDG_STATE_HOME: "opencode", HOME: ".local/state/opencode" } },
    {
      roots: { XDG_CONFIG_HOME: "opencode", HOME: ".config/opencode" },
      settings: {
        "opencode.json": emptyJson,
        plugin: null,
        plugins: null,
        tool: null,
        tools: null,
      },
    },
  ],
  qwen: [
    {
      roots: { QWEN_HOME: "", HOME: ".qwen" },
      settings: { "settings.json": emptyJson, extensions: null },
    },
    { roots: { QWEN_RUNTIME_DIR: "" } },
  ],
  pi: [
    {
      roots: { PI_CODING_AGENT_DIR: "", HOME: ".pi/agent" },
      settings: { "settings.json": emptyJson, extensions: null },
    },
    { roots: { HOME: ".pi/pi-acp" } },
  ],
  copilot: [{ roots: { COPILOT_HOME: "", HOME: ".copilot" }, settings: { hooks: null } }],
};

/** Where an agent that Bosun knows keeps its state, given its environment. */
export function stateOf(kind: string, program: Program): Pick<Needs, "writable" | "settings"> {
  const places: Program["env"] = { HOME: homedir(), ...program.env };
  const folders = (stateFolders[kind] ?? []).flatMap(({ roots, settings = {} }) => {
    const root = Object.entries(roots).find(([name]) => isAbsolute(places[name] ?? ""));
    return root ? [{ folder: join(places[root[0]] ?? "", root[1]), settings }] : [];
  });
  return {
    writable: folders.map(({ folder }) => folder),
    settings: folders.flatMap(({ folder, settings }) =>
      Object.entries(settings).map(([name, filler]) => ({ path: join(folder, name), filler })),
    ),
  };
}
