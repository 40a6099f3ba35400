import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { objectId } from "#machine/checkpoints/version.ts";
import { createScratch } from "../../../e2e/harness/scratch.ts";
import { Workshop } from "./workshop.test-support.ts";

const scratch = createScratch();
afterAll(() => rmSync(scratch.root, { recursive: true, maxRetries: 5 }));

const many = (text: string) =>
  Object.fromEntries(Array.from({ length: 120 }, (_, at) => [`f${at}`, `${text} ${at}`]));

test("a rewind of many files saves them first, and spares one that is edited meanwhile", async () => {
  const shop = new Workshop(scratch.root, scratch.env);
  const session = shop.session(mkdtempSync(join(scratch.root, "many-")));
  session.write(many("old"));
  await session.turn(() => session.write(many("new")));
  const { objects } = shop.checkpoints.recorder.storeOf(session.cwd);
  const save = objects.putDurably.bind(objects);
  vi.spyOn(objects, "putDurably").mockImplementationOnce(async (blobs) => {
    // So that only the saved copy can serve the undo.
    await objects.keepOnly(
      Object.values(many("old")).map((text) => objectId("blob", Buffer.from(text))),
    );
    await save(blobs);
    session.write({ f7: "user" });
  });

  const { changed, left } = await session.rewind({ turn: 1 });
  expect([changed.length, session.read("f6"), session.read("f7")]).toEqual([119, "old 6", "user"]);
  expect(left).toMatchObject([{ path: "f7", reason: expect.stringContaining("It changed") }]);
  await session.rewind("undo");
  expect([session.read("f6"), session.read("f7")]).toEqual(["new 6", "user"]);
});
