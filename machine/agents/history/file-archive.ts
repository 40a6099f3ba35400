import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, readFile, readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "#contracts/errors.ts";
import { type Fields, textOf } from "#runtime/fields.ts";
import { linesOf, recordOf } from "../../lines.ts";
import type { Archive, Kept, Outline } from "./archive.ts";
import { type FileLayout, promptTextOf } from "./known-agents.ts";
import type { Room } from "./room.ts";

const promptEnd = 500;
const uuid = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?=\.jsonl$|[\\/][^\\/]+$)/;

/** History kept as a file of JSON lines for each session. The files are only ever read. */
export class FileArchive implements Archive {
  constructor(
    private readonly root: string,
    private readonly layout: FileLayout,
    private readonly noise: RegExp | undefined,
    private readonly room: Room,
  ) {}

  async list(id = ""): Promise<Kept[]> {
    const sessions: Kept[] = [];
    for await (const path of this.#walk("", this.layout.path)) {
      // Some agents put only the start of the id in the name.
      if (!path.includes(id.slice(0, 8))) continue;
      const kept: Kept = { id: uuid.exec(path)?.[0] ?? path, title: "", path };
      const isSession = await this.#describe(kept, join(this.root, path)).catch((error) => {
        kept.damage = `${join(this.root, path)} cannot be read: ${messageOf(error)}`;
        return true;
      });
      if (isSession) sessions.push(kept);
    }
    return sessions;
  }

  async outline({ path = "" }: Kept): Promise<Outline> {
    const outline: Outline = { prompts: [], damagedLines: 0 };
    for await (const record of recordsOf(join(this.root, path))) {
      if (!record) outline.damagedLines++;
      const at = Date.parse(textOf(record?.timestamp) ?? "");
      if (!record || Number.isNaN(at)) continue;
      const facts = this.layout.read(record);
      const text = promptTextOf(facts, this.noise);
      const last = outline.prompts.at(-1);
      if (text) outline.prompts.push({ text, at, endedAt: at });
      else if (facts.answers && last) last.endedAt = Math.max(at, last.endedAt);
    }
    return outline;
  }

  async copy({ path = "" }: Kept): Promise<string> {
    const { layout, room, root } = this;
    const target = join(room.folder, layout.place?.(path, room.cwd) ?? path);
    await mkdir(dirname(target), { recursive: true });
    await pipeline(async function* () {
      for await (const record of recordsOf(join(root, path))) {
        if (!record) continue;
        layout.adapt?.(record, room.cwd);
        yield `${JSON.stringify(record)}\n`;
      }
    }, createWriteStream(target));
    return target;
  }

  async *#walk(path: string, [step, ...rest]: FileLayout["path"]): AsyncGenerator<string> {
    if (step === undefined) return yield path;
    const names = await readdir(join(this.root, path)).catch(() => []);
    for (const name of names) {
      if (typeof step === "string" ? name === step : step.test(name))
        yield* this.#walk(join(path, name), rest);
    }
  }

  /** Reads as far as the first prompt. Returns false for a file that holds no conversation. */
  async #describe(kept: Kept, file: string): Promise<boolean> {
    const { size, mtimeMs } = await stat(file);
    Object.assign(kept, { updatedAt: Math.round(mtimeMs), stamp: `${size} ${mtimeMs}` });
    const { cwdFile } = this.layout;
    if (cwdFile)
      kept.cwd = (await readFile(join(file, cwdFile), "utf8").catch(() => "")).trim() || undefined;

    let damaged = size === 0;
    for await (const record of recordsOf(file)) {
      damaged ||= !record;
      const facts = record ? this.layout.read(record) : {};
      if (facts.isSubagent) return false;
      kept.id = textOf(facts.id) ?? kept.id;
      kept.cwd ??= textOf(facts.cwd);
      const prompt = promptTextOf(facts, this.noise);
      kept.prompt = endsOf(prompt);
      if (prompt) return true;
    }
    if (damaged) kept.damage = `${file} is damaged: no prompt can be read in it.`;
    return damaged;
  }
}

/** A title comes from the start of a prompt, or from after the account of earlier turns in it. */
function endsOf(prompt: string): string {
  if (prompt.length <= 2 * promptEnd) return prompt;
  const after = Math.max(prompt.lastIndexOf("</conversation>"), promptEnd);
  return prompt.slice(0, promptEnd) + prompt.slice(after, after + promptEnd);
}

/** Gives undefined for each line that is not a record. */
async function* recordsOf(file: string): AsyncGenerator<Fields | undefined> {
  for await (const line of linesOf(createReadStream(file))) yield recordOf(line);
}
