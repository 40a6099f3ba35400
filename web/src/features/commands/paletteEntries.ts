import { Bot, Library, Settings2, SquarePen } from "@lucide/vue";
import { type Component, computed, type ComputedRef } from "vue";
import { useRouter } from "vue-router";
import type { Session } from "#contracts/sessions.ts";
import { placeName } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import { useAgents } from "../agents/agents.ts";
import { plugged } from "../feature.ts";
import { useSessions } from "../sessions/sessions.ts";
import { settingsSections } from "../settings/sections.ts";
import { keysOf } from "./bindings.ts";
import { handlers, runCommand } from "./command.ts";
import { openPalette } from "./commands.ts";
import { groupCommands } from "./groups.ts";

export interface PaletteEntry {
  id: string;
  title: string;
  /** Shown after the title, and searched. */
  detail?: string;
  /** Searched, but not shown. */
  keywords?: string;
  icon?: Component;
  keys?: string;
  session?: Session;
  run(): unknown;
}

export interface PaletteGroup {
  title: string;
  entries: PaletteEntry[];
  /** How many to show before anything is typed. Default: all. */
  atRest?: number;
}

/** The commands that something handles now. Their ids let English find them in any language. */
function commandGroups(): PaletteGroup[] {
  const offered = [...handlers].filter(({ isEnabled }) => isEnabled());
  const commands = new Map(offered.map(({ command }) => [command.id, command]));
  commands.delete(openPalette.id);
  // As declared, since the order in which their handlers load varies.
  const declared = plugged("commands").flatMap(({ id }) => commands.get(id) ?? []);
  return groupCommands([...new Set([...declared, ...commands.values()])]).map((group) => ({
    title: group.title,
    entries: group.commands.map((command) => ({
      id: command.id,
      title: command.title(),
      keywords: command.id,
      icon: command.icon,
      keys: keysOf(command),
      run: () => runCommand(command.id),
    })),
  }));
}

/** All that the palette can offer. */
export function usePaletteGroups(): ComputedRef<PaletteGroup[]> {
  const router = useRouter();
  const sessions = useSessions();
  const agents = useAgents();

  function page(path: string, entry: Omit<PaletteEntry, "id" | "run">): PaletteEntry {
    return { id: path, ...entry, run: () => router.push(path) };
  }

  // Read once, so that a row does not move from under the user as other sessions work.
  const listed = computed<Session[]>((known) => (known?.length ? known : sessions.latestFirst));

  return computed(() => [
    {
      title: t("Sessions"),
      atRest: 5,
      entries: listed.value
        .toSorted((first, second) => Number(first.archived) - Number(second.archived))
        .map((session) =>
          page(`/sessions/${session.id}`, {
            title: session.title,
            detail: placeName(session.project) + (session.archived ? ` · ${t("Archived")}` : ""),
            keywords: [session.agent, ...session.labels].join(" "),
            session,
          }),
        ),
    },
    ...commandGroups(),
    {
      title: t("Pages"),
      entries: [
        page("/", { title: t("New session"), keywords: "new session", icon: SquarePen }),
        page("/registry", { title: t("ACP registry"), keywords: "registry", icon: Library }),
      ],
    },
    {
      title: t("Settings"),
      entries: settingsSections().map(({ id, title }) =>
        page(`/settings/${id}`, {
          title: title(),
          keywords: `${id} settings ${t("Settings")}`,
          icon: Settings2,
        }),
      ),
    },
    {
      title: t("Agents"),
      atRest: 0,
      entries: agents.sorted.map(({ id, name }) =>
        page(`/agents/${encodeURIComponent(id)}`, { title: name, keywords: id, icon: Bot }),
      ),
    },
  ]);
}
