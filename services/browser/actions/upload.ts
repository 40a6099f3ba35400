import { copyFile, mkdir, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Protocol } from "puppeteer-core";
import { browserLimits } from "#contracts/browser.ts";
import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import { contain } from "#machine/contain.ts";
import { newId } from "#runtime/ids.ts";
import { clickOn } from "./pointer.ts";
import type { Run, StepOf } from "./run.ts";

const chooserMilliseconds = 3000;

/** Chromium reads a file only as it is sent, so it gets a copy of what the person was asked about. */
async function stage(
  { caller, context, parts }: Run,
  path: string,
): Promise<{ copy: string; shown: string }> {
  const folder = caller.kind === "agent" ? caller.cwd : dirname(path);
  if (machineOf(folder))
    throw new BosunError(
      "invalid",
      "The browser runs on the host, and cannot upload from another machine.",
    );
  if (!isAbsolute(folder)) throw new BosunError("invalid", "Give each file's absolute path.");
  const real = await contain(folder, path, parts.service.home);
  const facts = await stat(real).catch(() => undefined);
  if (!facts?.isFile()) throw new BosunError("not_found", `${path} is not a file.`);
  if (facts.size > browserLimits.fileBytes)
    throw new BosunError("too_large", "A file can have 1 GiB.");
  const copy = join(context.folder, newId(), basename(path));
  await mkdir(dirname(copy), { recursive: true });
  await copyFile(real, copy);
  return { copy, shown: `${context.quote(real, 1000)} (${facts.size} bytes)` };
}

/** Into a file field, or through the button that opens one. */
export async function upload(run: Run, step: StepOf<"upload">): Promise<void> {
  const [tab, target] = await run.reach(step.ref);
  const { type, origin } = await run.intentOf(target, "other");
  const staged = await Promise.all(step.files.map((path) => stage(run, path)));
  const files = staged.map(({ copy }) => copy);
  await run.allow({ act: "upload", site: origin, data: staged.map(({ shown }) => shown) });
  if (type === "file") return run.act(tab, () => target.document.setFiles(target.id, files));

  await run.clear(target, "click");
  const { client, _id: frameId } = target.document.frame;
  let choose: (field?: number) => void;
  const chosen = new Promise<number | undefined>((resolve) => (choose = resolve));
  const onOpened = (event: Protocol.Page.FileChooserOpenedEvent): void =>
    choose(event.frameId === frameId ? event.backendNodeId : undefined);
  client.on("Page.fileChooserOpened", onOpened);
  try {
    await client.send("Page.setInterceptFileChooserDialog", { enabled: true });
    await clickOn(run, tab, target);
    setTimeout(() => choose(), chooserMilliseconds).unref();
    const backendNodeId = await chosen;
    if (!backendNodeId || target.document.gone)
      throw new BosunError("conflict", `${target.ref} was clicked, and asked for no file.`);
    await run.act(tab, () => client.send("DOM.setFileInputFiles", { backendNodeId, files }));
  } finally {
    client.off("Page.fileChooserOpened", onOpened);
  }
}
