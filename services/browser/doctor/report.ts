import type { DevServer, Diagnosis } from "#contracts/previews.ts";
import { quotedData } from "#contracts/quoting.ts";
import { clip } from "../reading/text.ts";
import { type Answer, type Probed, isFailure } from "./probe.ts";
import type { Visited } from "./visit.ts";

export interface Evidence {
  server: DevServer;
  logs: string;
  url?: URL;
  http?: Probed;
  page?: Visited;
  /** Errors from the user's own frame. */
  seen: string[];
}

const mostEntries = 10;
const logCharacters = 6000;

function listed(entries: string[]): string {
  const distinct = [...new Set(entries)];
  const shown = distinct.slice(0, mostEntries).map((entry) => clip(entry, 1000));
  const rest = distinct.length - shown.length;
  return [...shown, ...(rest > 0 ? [`… and ${rest} more`] : [])].join("\n");
}

function describe({ url, status, body }: Answer): string {
  return status ? `GET ${status} ${url}` : `GET ${url}: ${body}`;
}

/** The problems are in Bosun's own words. All that the app or its server said is quoted as data. */
export function diagnosisOf({ server, logs, url, http, page, seen }: Evidence): Diagnosis {
  const requests = [...(http?.failed.map(describe) ?? []), ...(page?.requests ?? [])];
  const status = http?.page.status;
  const failedPage = http && isFailure(http.page) ? http.page : undefined;
  const problems = [
    server.state === "ended" && "The dev server has ended.",
    server.state === "starting" && "The dev server listens on no port.",
    failedPage && (status ? `The page answers with HTTP ${status}.` : "The page does not answer."),
    page?.overlay && "Vite shows a build error.",
    !failedPage && requests.length > 0 && "Some of the page's requests fail.",
    page?.errors.length && "The console has errors.",
    page?.blank && !failedPage && "The page is blank.",
    seen.length > 0 && "There were errors while the page was being used.",
  ].filter((problem) => typeof problem === "string" && problem !== "") as string[];

  const { command, folder } = server.recipe;
  const sections = Object.entries({
    Server: `${command.join(" ") || "static files"} in ${folder}: ${server.ending ?? server.state}`,
    HTTP: http && describe(http.page),
    "The page's body": failedPage?.status && clip(failedPage.body, 1500),
    "Vite's overlay": page?.overlay,
    "Failed requests": listed(requests),
    "Console errors": listed(page?.errors ?? []),
    "Errors while the page was being used": listed(seen),
    "The browser's check is incomplete": page?.obstacle && clip(page.obstacle.trim(), 600),
    "The end of the logs": logs.slice(-logCharacters),
  }).flatMap(([title, text]) => (text ? `## ${title}\n${text}` : []));

  const where = url ? `the preview at ${url}` : "the preview";
  const report = [
    problems.length > 0
      ? `Preview Doctor checked ${where}. ${problems.join(" ")} Find the cause and fix it, then check again with Bosun's preview.diagnose.`
      : `Preview Doctor loaded ${where} and found nothing wrong. It did not try the page's controls.`,
    page?.obstacle && "The browser could not finish, so errors in the page may have been missed.",
    quotedData("the evidence", sections.join("\n\n")),
  ];
  return { problems, report: report.filter(Boolean).join("\n\n"), screenshot: page?.screenshot };
}
