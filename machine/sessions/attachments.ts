import { constants } from "node:fs";
import { mkdir, open, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { errand } from "../errand.ts";

interface Piece {
  id: string;
  /** Safe on every file system. */
  name: string;
  offset: number;
  base64: string;
}

/** Gives how much of the file is there, so that a copy goes on from where a cut left it. */
export const storeAttachment = errand<Piece, { folderUrl: string; size: number }>(
  "sessions.storeAttachment",
  async ({ id, name, offset, base64 }, { home }) => {
    await mkdir(join(home.attachments, id), { recursive: true, mode: 0o700 });
    const file = await open(
      join(home.attachments, id, name),
      constants.O_WRONLY | constants.O_CREAT,
    );
    try {
      const bytes = Buffer.from(base64, "base64");
      if ((await file.stat()).size >= offset) await file.write(bytes, 0, bytes.length, offset);
      return { folderUrl: pathToFileURL(home.attachments).href, size: (await file.stat()).size };
    } finally {
      await file.close();
    }
  },
);

export const removeAttachments = errand<string[], null>(
  "sessions.removeAttachments",
  async (ids, { home }) => {
    for (const id of ids) await rm(join(home.attachments, id), { recursive: true, force: true });
    return null;
  },
);
