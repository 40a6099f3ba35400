import * as acp from "@agentclientprotocol/sdk";
import { BosunError, messageOf } from "#contracts/errors.ts";
import type { Program } from "#machine/keeper/protocol.ts";
import { type VisitOptions, visitAgent } from "../acp/visit.ts";

// The SDK is slow to load, so this file is imported on first use only.

const authRequired = -32000;

export interface TrialOptions extends VisitOptions {
  /** One of the agent's own sign-in methods, to go through first. */
  method?: string;
}

export interface TrialResult {
  self?: { name: string; version: string };
  authMethods: unknown;
  /** Only where the agent said so, by `auth/status` or by refusing a session. */
  signedIn?: boolean;
  /** Its reply to `session/new`, unless it refused. */
  session?: unknown;
}

/** Starts an agent, opens a session that gets no prompt, and ends all that it started. */
export async function tryAgent(program: Program, options: TrialOptions): Promise<TrialResult> {
  try {
    return await visitAgent(program, options, (agent, greeting) =>
      converse(agent, greeting, program.cwd, options.method),
    );
  } catch (error) {
    if (!(error instanceof acp.RequestError)) throw error;
    const details = error.data ? ` ${JSON.stringify(error.data).slice(0, 400)}` : "";
    throw new BosunError("failed", `The agent refused: ${messageOf(error)}${details}`);
  }
}

async function converse(
  agent: acp.ClientContext,
  { agentInfo, agentCapabilities, authMethods }: acp.InitializeResponse,
  cwd: string,
  method: string | undefined,
): Promise<TrialResult> {
  const self = agentInfo ? { name: agentInfo.name, version: agentInfo.version } : undefined;

  if (method !== undefined) {
    requireMethod(method, authMethods ?? []);
    await agent.request("authenticate", { methodId: method });
  }

  const status = agentCapabilities?.auth?.status
    ? await agent.request("auth/status", {}).catch(() => undefined)
    : undefined;
  const known: Record<string, boolean> = {
    authenticated: true,
    not_required: true,
    unauthenticated: false,
  };
  try {
    const session = await agent.request("session/new", { cwd, mcpServers: [] });
    return { self, authMethods, session, signedIn: status && known[status.state] };
  } catch (error) {
    if (!(error instanceof acp.RequestError) || error.code !== authRequired) throw error;
    return { self, authMethods, signedIn: false };
  }
}

function requireMethod(method: string, offered: acp.AuthMethod[]): void {
  const ids = offered
    .filter((each) => !("type" in each && each.type === "terminal"))
    .map(({ id }) => id);
  if (ids.includes(method)) return;
  const hint = ids.length > 0 ? `Choose one of: ${ids.join(", ")}.` : "Sign in from a terminal.";
  throw new BosunError("not_found", `The agent has no sign-in method "${method}".`, hint);
}
