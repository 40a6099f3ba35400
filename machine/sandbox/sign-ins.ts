import { readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { holds } from "../contain.ts";
import type { Environment } from "../find.ts";
import type { Rule, StandIn } from "./rules.ts";

/** Sign-ins to services, each with the variables that say an agent's own model is reached by it. */
const foldersUnderHome: Record<string, string[]> = {
  ".aws": ["CLAUDE_CODE_USE_BEDROCK"],
  ".azure": ["CLAUDE_CODE_USE_FOUNDRY"],
  ".config/gcloud": ["CLAUDE_CODE_USE_VERTEX", "GOOGLE_GENAI_USE_VERTEXAI"],
  ".config/gh": [],
  ".config/glab-cli": [],
  ".docker": [],
  ".kube": [],
};

const filesUnderHome = [
  ".git-credentials",
  ".config/git/credentials",
  ".config/hub",
  ".netrc",
  ".npmrc",
  ".pypirc",
  ".cargo/credentials",
  ".cargo/credentials.toml",
  ".gem/credentials",
  ".local/share/gem/credentials",
  ".pgpass",
  ".vault-token",
];

/** Also where it is commented out. `${VARIABLE}` only refers to one. */
const npmCredential =
  /^(?:[ \t#;]*|.*:)(?:_authToken|_auth|_password|key)[ \t]*=(?![ \t]*"?\$\{\w+\??\}"?[ \t]*$).*$/gim;

/** The real paths of the files that hold a sign-in. */
export async function signInFilesIn(home: string): Promise<{ name: string; path: string }[]> {
  const found = filesUnderHome.map(async (name) => {
    const path = await realpath(join(home, name)).catch(() => undefined);
    return path && (await stat(path).catch(() => undefined))?.isFile() ? { name, path } : [];
  });
  return (await Promise.all(found)).flat();
}

/** The rules that hide the sign-ins which a program with this environment has no need of. */
export async function signInRules(home: string, env: Environment, project = ""): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const [name, variables] of Object.entries(foldersUnderHome)) {
    if (variables.some((variable) => env[variable])) continue;
    const path = await realpath(join(home, name)).catch(() => undefined);
    if (path && path !== project) rules.push({ path, access: "hide" });
  }
  for (const { name, path } of await signInFilesIn(home)) {
    // In a repository of dotfiles, the agent would commit the stand-in.
    if (project && holds(project, path) && !holds(project, home)) continue;
    const standIn = name === ".npmrc" ? await npmSettingsIn(path, env) : { text: "" };
    rules.push({ path, access: "hide", standIn });
  }
  return rules;
}

/** Without its registries, npm would fetch a private package's name from the public one. */
async function npmSettingsIn(path: string, env: Environment): Promise<StandIn> {
  const text = (await readFile(path, "utf8").catch(() => "")).replace(npmCredential, "");
  const chosen = env.npm_config_userconfig ?? env.NPM_CONFIG_USERCONFIG;
  const isRead =
    (await realpath(chosen ?? join(env.HOME ?? "", ".npmrc")).catch(() => "")) === path;
  return { text, variable: isRead ? "npm_config_userconfig" : undefined };
}
