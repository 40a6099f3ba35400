import { BosunError, messageOf } from "#contracts/errors.ts";
import { errand } from "../errand.ts";
import { type Expected, createFile, createUnusedFile, openOwnFile } from "../own-file.ts";

interface Addition {
  path: string;
  expected: Expected;
  /** Goes after the first `expected.least` bytes, in place of all that follows them. */
  text: string;
}

export const createTranscript = errand<{ folder: string; name: string }, string>(
  "sessions.createTranscript",
  ({ folder, name }) => createUnusedFile(folder, name, "md").catch(cannotWrite(folder)),
);

/** A file that has gone is made again, empty, and gives "missing". */
export const addToTranscript = errand<Addition, "added" | "missing" | "foreign">(
  "sessions.addToTranscript",
  (addition) => add(addition).catch(cannotWrite(addition.path)),
);

async function add({ path, expected, text }: Addition): Promise<"added" | "missing" | "foreign"> {
  const file = await openOwnFile(path, expected);
  if (file === "missing") await createFile(path);
  if (typeof file === "string") return file;
  try {
    if (expected.most > expected.least) await file.truncate(expected.least);
    await file.appendFile(text);
    // After a power cut, a file that is shorter than recorded would pass for someone else's.
    if (text) await file.datasync();
    return "added";
  } finally {
    await file.close();
  }
}

function cannotWrite(path: string): (cause: NodeJS.ErrnoException) => never {
  return (cause) => {
    throw new BosunError(
      "failed",
      `Bosun cannot write to ${path} (${cause.code ?? messageOf(cause)}).`,
      "Check that the folder is there, has room and may be written to, or choose another.",
    );
  };
}
