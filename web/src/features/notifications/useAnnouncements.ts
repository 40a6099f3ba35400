import { watch } from "vue";
import { useRouter } from "vue-router";
import type { Session } from "#contracts/sessions.ts";
import { placeName } from "../../format/paths.ts";
import { t } from "../../language/t.ts";
import { useSessions } from "../sessions/sessions.ts";
import { stateName, stateOf } from "../sessions/state.ts";
import { useTabs } from "../tabs/tabs.ts";
import { needingUser, newsOf } from "./attention.ts";
import { notify } from "./desktop.ts";
import { preferences } from "./preferences.ts";
import { seen } from "./seen.ts";

/** Raises a desktop notification for news of a session that the user is not looking at. */
export function useAnnouncements(): void {
  const router = useRouter();
  const sessions = useSessions();
  const tabs = useTabs();
  const raised = new Map<string, Notification>();

  function announce(session: Session): void {
    const state = stateOf(session);
    const what = state === "unread" ? t("Finished") : stateName(state);
    raised.get(session.id)?.close();
    const notification = notify(session.title, `${what} · ${placeName(session.cwd)}`, session.id);
    if (!notification) return;
    raised.set(session.id, notification);
    notification.addEventListener("click", () => {
      window.focus();
      notification.close();
      void router.push(tabs.linkTo(session.id));
    });
  }

  function withdrawSettled(latest: Session[]): void {
    const pending = new Set(needingUser(latest).map(({ id }) => id));
    for (const [id, notification] of raised) {
      if (pending.has(id)) continue;
      notification.close();
      raised.delete(id);
    }
  }

  watch(
    () => (sessions.loaded && preferences.value.desktop ? sessions.latestFirst : undefined),
    (latest, earlier) => {
      if (!latest || !earlier) return;
      withdrawSettled(latest);
      const before = new Map(earlier.map((session) => [session.id, session]));
      for (const session of latest) {
        // Its run is announced, as its task says.
        if (session.origin && session.turns <= 1) continue;
        const news = newsOf(before.get(session.id), session);
        if (news && preferences.value[news] && !seen.has(session.id)) announce(session);
      }
    },
  );
}
