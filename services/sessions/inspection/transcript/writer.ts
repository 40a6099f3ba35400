import { BosunError } from "#contracts/errors.ts";
import { pathOf } from "#contracts/places.ts";
import type { Session } from "#contracts/sessions.ts";
import type { Machines } from "#machine/machines.ts";
import { addToTranscript } from "#machine/sessions/transcripts.ts";
import { Collection } from "#runtime/store/collection.ts";
import type { Records } from "../../running/records.ts";
import { type Place, headingOf, markdownFrom } from "../export/markdown.ts";
import { inBatches } from "../export/source.ts";
import { savedRevision } from "../saved-revision.ts";

interface Progress {
  /** The session. */
  id: string;
  place: Place;
  /** The timeline's revision when the place was reached. */
  revision: number;
  /** The file's size at that place. */
  least: number;
  /** Stored before each write, so that what a crash leaves is still known to be Bosun's. */
  most: number;
}

function beginning(id: string, most = 0): Progress {
  return { id, place: { position: 1 }, revision: 0, least: 0, most };
}

function markOf(session: string): string {
  return `<!-- Bosun keeps this transcript of session ${session}, and stops if it is edited. -->\n\n`;
}

/** Adds to transcripts' files. Use it for one file at a time. */
export class TranscriptWriter {
  readonly #progress: Collection<Progress>;

  constructor(
    private readonly records: Records,
    private readonly machines: Machines,
  ) {
    this.#progress = new Collection(records.store, "transcript_progress");
  }

  forget(session: string): void {
    this.#progress.remove(session);
  }

  isBehind(session: string): boolean {
    return this.#progress.get(session)?.revision !== savedRevision(this.records.store, session);
  }

  async catchUp(session: Session, file: string): Promise<void> {
    const { id } = session;
    const { records } = this;
    const known = this.#progress.get(id) ?? beginning(id);
    const from = this.#holdsDeleted(known) ? beginning(id, known.most) : known;
    const revision = savedRevision(records.store, id);
    const { length } = records.load(id).timeline;
    const place = { ...from.place };
    async function* pieces(): AsyncGenerator<string> {
      if (from.least === 0) yield markOf(id) + headingOf(session);
      yield* markdownFrom(records.itemsOf(id), place, { length, waits: true });
    }

    let sizes = { least: from.least, most: from.most };
    for await (const bytes of atLeastOne(inBatches(pieces()))) {
      const size = sizes.least + bytes.length;
      this.#progress.put({ ...from, most: Math.max(size, sizes.most) });
      const expected = { opening: markOf(id), ...sizes };
      const addition = { path: pathOf(file), expected, text: bytes.toString() };
      const outcome = await this.machines.of(file).run(addToTranscript, addition);
      if (outcome === "missing") {
        this.forget(id);
        return this.catchUp(session, file);
      }
      if (outcome === "foreign") {
        this.#progress.put({ ...from, most: sizes.most });
        throw new BosunError(
          "conflict",
          `Something else has changed ${pathOf(file)}, so Bosun leaves it alone.`,
          "Start the transcript again, and it goes to a new file.",
        );
      }
      sizes = { least: size, most: size };
    }
    this.#progress.put({ id, place, revision, ...sizes });
  }

  /** A deleted exchange must leave the file too, which is the one time that it is written afresh. */
  #holdsDeleted({ id, revision, place }: Progress): boolean {
    const query = `
      SELECT 1 FROM items INDEXED BY items_by_revision
      WHERE session = ? AND revision > ? AND position <= ? AND kind = 'deleted'`;
    return this.records.store.sql(query).get(id, revision, place.position) !== undefined;
  }
}

/** The file is looked at even when there is nothing to add. */
async function* atLeastOne(batches: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let isEmpty = true;
  for await (const batch of batches) {
    isEmpty = false;
    yield batch;
  }
  if (isEmpty) yield Buffer.alloc(0);
}
