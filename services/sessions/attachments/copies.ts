import { open } from "node:fs/promises";
import { basename } from "node:path";
import type { Attachment } from "#contracts/attachments.ts";
import { BosunError } from "#contracts/errors.ts";
import { machineOf } from "#contracts/places.ts";
import type { Machine } from "#machine/machines.ts";
import { removeAttachments, storeAttachment } from "#machine/sessions/attachments.ts";
import type { Parts } from "../parts.ts";

const pieceBytes = 2 ** 20;

/** An agent on another machine reads its attachments there, so they go ahead of the prompt. */
export function copyAttachments(parts: Parts): void {
  const { hooks, records, runners, machines, attachments } = parts;
  hooks.beforeTurn.push(async ({ id, cwd }, turn) => {
    if (machineOf(cwd) === undefined) return undefined;
    for (const attachment of records.turnsOf(id).promptOf(turn).attachments) {
      const path = attachments.pathOf(attachments.require(attachment.id));
      const folderUrl = await copy(machines.of(cwd), attachment, path);
      runners.openEvenIfDeleted(id).perform(({ state }) => (state.attachmentsAt = folderUrl));
    }
    return undefined;
  });

  hooks.erase.push(async (session) => {
    const { cwd } = records.load(session);
    await removeCopies(parts, cwd, attachments.usedBy(session), session);
  });
}

/** Removes from a place's machine the attachments that no session there uses, but for one. */
export async function removeCopies(
  { records, machines, attachments }: Parts,
  place: string,
  ids: string[],
  leaving?: string,
): Promise<void> {
  const machine = machineOf(place);
  if (machine === undefined) return;
  const isThere = (session: string): boolean =>
    machineOf((records.sessions.get(session) ?? records.trash.get(session))?.cwd ?? "") === machine;
  const unneeded = ids.filter(
    (id) => !attachments.usersOf(id).some((user) => user !== leaving && isThere(user)),
  );
  if (unneeded.length > 0) await machines.of(place).run(removeAttachments, unneeded);
}

async function copy(
  machine: Machine,
  { id, name, size }: Attachment,
  path: string,
): Promise<string> {
  const file = await open(path);
  try {
    for (let offset = 0; ;) {
      const { buffer, bytesRead } = await file.read(
        Buffer.allocUnsafe(pieceBytes),
        0,
        pieceBytes,
        offset,
      );
      const base64 = buffer.toString("base64", 0, bytesRead);
      const stored = await machine.run(storeAttachment, {
        id,
        name: basename(path),
        offset,
        base64,
      });
      if (stored.size >= size) return stored.folderUrl;
      if (!(stored.size > offset))
        throw new BosunError(
          "failed",
          `${name} could not be copied to ${machine.name}.`,
          "Attach it again.",
        );
      offset = stored.size;
    }
  } finally {
    await file.close();
  }
}
