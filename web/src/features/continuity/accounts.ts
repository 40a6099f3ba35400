import { type ComputedRef, computed } from "vue";
import type { Choice } from "../../base/choice.ts";
import { type AgentList, useAgentsOn } from "../agents/agents.ts";
import { profileChoices } from "../agents/profileChoices.ts";
import { describeAgent } from "../agents/status.ts";

export interface Whose {
  agent: string;
  profile?: string;
}

/** An agent under one of its profiles. */
export interface Account extends Choice {
  whose: Whose;
}

/** Neither an agent's id nor a profile's name can hold a slash. */
export function valueOf({ agent, profile = "default" }: Whose): string {
  return profile === "default" ? agent : `${agent}/${profile}`;
}

/** Those on a session's machine that it could switch to. */
export function useOtherAccounts(
  session: () => Whose & { machine?: string },
): ComputedRef<Account[]> {
  return useAccounts(
    useAgentsOn(() => session().machine),
    session,
  );
}

/** Those that can be started, the likeliest to work first. The demo has no history and no model. */
export function useAccounts(agents: AgentList, except?: () => Whose): ComputedRef<Account[]> {
  return computed(() =>
    agents.usable
      .filter(({ source }) => source !== "demo")
      .flatMap((agent) =>
        profileChoices(agent.profiles).map(({ value, description }): Account => {
          const profile = value === "default" ? undefined : value;
          const whose = { agent: agent.id, profile };
          return {
            whose,
            value: valueOf(whose),
            name: profile ? `${agent.name} (${profile})` : agent.name,
            description: profile ? description : describeAgent(agent),
          };
        }),
      )
      .filter(({ value }) => !except || value !== valueOf(except())),
  );
}
