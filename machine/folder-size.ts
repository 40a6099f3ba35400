import { filesBelow } from "./worktree-files.ts";

/** The bytes of all files below a folder. Links are not followed. */
export async function bytesBelow(folder: string): Promise<number> {
  const { files } = await filesBelow(folder, { files: [], folders: [] });
  return files.reduce((sum, [, { size }]) => sum + size, 0);
}
