import type { GrantLine, GrantWords } from "#contracts/plugin-review.ts";
import { t } from "../../language/t.ts";

/** The type makes sure that each line of a review has its translation. */
export function inWords(line: GrantLine): string {
  const subjects = line.subjects.join(", ");
  const translated: Record<GrantWords, string> = {
    "Start a program that runs as you, with all your files and your network: {subjects}": t(
      "Start a program that runs as you, with all your files and your network: {subjects}",
      { subjects },
    ),
    "Add an agent, a program that runs as you: {subjects}": t(
      "Add an agent, a program that runs as you: {subjects}",
      { subjects },
    ),
    "Run any program as you, in the session's folder": t(
      "Run any program as you, in the session's folder",
    ),
    "Run these programs as you, with arguments of its choice: {subjects}": t(
      "Run these programs as you, with arguments of its choice: {subjects}",
      { subjects },
    ),
    "Send its tools' input to {subjects}": t("Send its tools' input to {subjects}", { subjects }),
    "Give instructions to the agent of each new session": t(
      "Give instructions to the agent of each new session",
    ),
    "Offer skills, which agents follow and whose scripts they may run": t(
      "Offer skills, which agents follow and whose scripts they may run",
    ),
    "Publish workflows, which run only when you start them": t(
      "Publish workflows, which run only when you start them",
    ),
    "No longer ask before these tools run: {subjects}": t(
      "No longer ask before these tools run: {subjects}",
      { subjects },
    ),
    "Replace the plugin of this name that came from {subjects}, and delete its settings and keys":
      t(
        "Replace the plugin of this name that came from {subjects}, and delete its settings and keys",
        { subjects },
      ),
    "Read files in the session's folder": t("Read files in the session's folder"),
    "Change files in the session's folder": t("Change files in the session's folder"),
    "Delete files in the session's folder": t("Delete files in the session's folder"),
    "Read Git's status and history in the session's folder": t(
      "Read Git's status and history in the session's folder",
    ),
    "Read the session and its conversation": t("Read the session and its conversation"),
    "List your tasks and their runs": t("List your tasks and their runs"),
    "Use the MCP servers that you name in its settings": t(
      "Use the MCP servers that you name in its settings",
    ),
    "Open a file in the preview": t("Open a file in the preview"),
    "Send prompts to the session's agent, as you": t("Send prompts to the session's agent, as you"),
    "Stop the session's turn": t("Stop the session's turn"),
    "List all your sessions": t("List all your sessions"),
    "Read your usage and costs": t("Read your usage and costs"),
  };
  return translated[line.words];
}
