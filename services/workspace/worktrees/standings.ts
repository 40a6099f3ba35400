import { messageOf } from "#contracts/errors.ts";
import type { Worktree, WorktreeStanding } from "#contracts/worktrees.ts";
import type { Git } from "#machine/git.ts";
import { Collisions, type Work } from "./collisions.ts";
import { checkoutAt, statusOf } from "./repository.ts";

interface Reading {
  standing: WorktreeStanding;
  work?: Work;
}

/** How the worktrees of one repository stand. Call `look` once at a time, and `close` at the end. */
export class Standings {
  readonly #readings = new Map<string, Reading>();
  readonly #outdated = new Set<string>();
  readonly #collisions = new Collisions();

  constructor(private readonly git: Git) {}

  /** The next look reads this worktree again. */
  outdate(id: string): void {
    this.#outdated.add(id);
  }

  async look(rows: Worktree[]): Promise<WorktreeStanding[]> {
    const readings: Reading[] = [];
    for (const row of rows) {
      const kept = this.#outdated.delete(row.id) ? undefined : this.#readings.get(row.id);
      const reading = kept ?? (await this.#read(row));
      this.#readings.set(row.id, reading);
      readings.push({ ...reading, standing: { ...reading.standing, conflicts: [] } });
    }

    await this.#collisions.tidy(rows.length);
    const left = new Map(
      readings.flatMap(({ work, standing }) => (work ? [[work, standing]] : [])),
    );
    const conflictsOf = await this.#collisions.among([...left.keys()]);
    for (const [work, one] of left) {
      left.delete(work);
      for (const [theirs, other] of left) {
        const files = conflictsOf(work, theirs);
        if (files instanceof Error) one.problem = other.problem = messageOf(files);
        else if (files.length > 0) {
          one.conflicts.push({ worktree: other.id, files });
          other.conflicts.push({ worktree: one.id, files });
        }
      }
    }
    return readings.map(({ standing }) => standing);
  }

  close(): Promise<void> {
    return this.#collisions.close();
  }

  async #read(row: Worktree): Promise<Reading> {
    const standing = { id: row.id, missing: false, uncommitted: 0, ahead: 0, conflicts: [] };
    try {
      const checkout = await checkoutAt(this.git, row);
      if (!checkout?.present) return { standing: { ...standing, missing: true } };
      const { place } = checkout;
      const [branch, head, status, tips] = await Promise.all([
        place.branch(),
        place.text(["rev-parse", "HEAD"]),
        statusOf(place),
        place.tipsOf(row.base),
      ]);
      const bases = tips.length > 0 ? tips : [row.start];
      const ahead = Number(await place.text(["rev-list", "--count", head, "--not", ...bases]));
      const fork = ahead > 0 && (await place.maybe(["merge-base", head, ...bases]));
      const committed = fork
        ? await place.list(["diff-tree", "-r", "-z", "--name-status", fork, head])
        : [];
      const changes = [
        ...committed.flatMap((code, at) =>
          at % 2 ? [] : [{ code, name: committed[at + 1] ?? "" }],
        ),
        ...status,
      ];
      const work = {
        checkout,
        head,
        files: new Set(changes.map(({ name }) => name)),
        deleted: changes.filter(({ code }) => code.includes("D")).map(({ name }) => name),
        unstaged: status.filter(({ code }) => code[1] !== " ").map(({ name }) => name),
        unmerged: status.filter(({ code }) => /U|AA|DD/.test(code)).map(({ name }) => name),
      };
      return { standing: { ...standing, branch, ahead, uncommitted: status.length }, work };
    } catch (error) {
      return { standing: { ...standing, problem: messageOf(error) } };
    }
  }
}
