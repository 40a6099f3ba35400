import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Repository } from "../../e2e/harness/repository.ts";
import { addSshMachine } from "../../e2e/harness/sshd.ts";
import { Viewer } from "../../e2e/terminals/viewer.ts";
import { percentile, timed } from "../probes.ts";
import { type Figures, type Row, ownHostOf, ready } from "./row.ts";

const delay = 100;

/** Through a real sshd behind a proxy: what 100 ms of delay adds to each operation, in round trips. */
export const link: Row = async (host) => {
  await ready(host);
  const own = ownHostOf(host);
  const box = await addSshMachine(own);
  const repository = Repository.create({ ...own.scratch, ...box }, { "a.txt": "one\n" });
  repository.write({ "a.txt": "two\n" });
  const cwd = box.place(repository.path);
  const path = "a.txt";
  const first = await timed(() => own.call("files.list", { cwd }));

  const { session } = await own.call("sessions.create", { agent: "demo", cwd, prompt: "hello" });
  await own.call("sessions.cancel", { session });
  const viewer = new Viewer(own, (await own.call("terminals.open", { session })).id);
  viewer.type("PS1='ready> '\r");
  await viewer.shows(/ready>\s*$/);

  let count = 0;
  const operations: Record<string, () => Promise<unknown>> = {
    read: () => own.call("files.read", { cwd, path }),
    write: () => own.call("files.write", { cwd, path: `new-${count++}`, text: "new" }),
    bytes: () => own.readBytes("files.bytes", { cwd, path }),
    search: () => own.call("files.search", { cwd, text: "two" }),
    status: () => own.call("git.status", { cwd }),
    diff: () => own.call("git.diff", { cwd, of: { kind: "unstaged" } }),
    checkpoint: () => own.call("checkpoints.take", { session }),
    async follow() {
      const feed = own.follow("files.list", cwd);
      await feed.find().finally(feed.stop);
    },
    key() {
      const letter = "abcdefghij".charAt(count++ % 10);
      viewer.type(letter);
      return viewer.shows(new RegExp(`${letter}$`));
    },
  };
  const medianAt = async (added: number, work: () => Promise<unknown>): Promise<number> => {
    box.wire.delay = added;
    const times: number[] = [];
    while (times.length < 9) times.push((await timed(work)).wall);
    return percentile(times, 0.5);
  };
  const figures: Figures = {};
  const trips: number[] = [];
  for (const [name, work] of Object.entries(operations)) {
    const direct = (figures[`${name}Ms`] = await medianAt(0, work));
    trips.push((figures[name] = ((await medianAt(delay, work)) - direct) / delay));
  }

  writeFileSync(join(box.project, "large"), Buffer.alloc(30e6));
  const large = await timed(() =>
    own.readBytes("files.bytes", { cwd: box.place(), path: "large" }),
  );
  box.wire.cut();
  box.wire.mend();
  const again = await timed(() => own.call("files.list", { cwd }));
  viewer.client.close();
  return {
    ...figures,
    trips: Math.round(Math.max(...trips) * 10) / 10,
    megabytesASecond: 30 / (large.wall / 1000),
    firstLink: first.wall,
    afterCut: again.wall,
  };
};
