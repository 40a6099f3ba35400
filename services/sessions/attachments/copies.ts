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
export function copyAttachments({ hooks, records, runners, machines, attachments }: Parts): void {
  hooks.beforeTurn.push(async ({ id, cwd }, turn) => {
    if (machineOf(cwd) === undefined) return undefined;
    for (const attachment of records.turnsOf(id).promptOf(turn).attachments) {
      const path = attachments.pathOf(attachments.require(attachment.id));
      const folderUrl = await copy(machines.of(cwd), attachment, path);
      runners.openEvenIfDeleted(id).perform(({ state }) => (state.attachmentsAt = folderUrl));
    }
    return undefined;
  });

  hooks.erase.push(async (session) => removeCopies({ records, machines, attachments }, session));
}

/** Removes from a session's machine some or all of the attachments that only it uses. */
export async function removeCopies(
  { records, machines, attachments }: Pick<Parts, "records" | "machines" | "attachments">,
  session: string,
  ids?: string[],
): Promise<void> {
  const { cwd, attachmentsAt } = records.load(session);
  if (attachmentsAt === undefined) return;
  const isNeededThere = (other: string): boolean =>
    machineOf(records.sessions.get(other)?.cwd ?? records.trash.get(other)?.cwd ?? "") ===
    machineOf(cwd);
  const unneeded = (ids ?? attachments.usedBy(session)).filter(
    (id) => !attachments.usersOf(id).some((other) => other !== session && isNeededThere(other)),
  );
  await machines.of(cwd).run(removeAttachments, unneeded);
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
