import { fileScope } from "#contracts/file-scope.ts";
import { useFeed } from "../../host/useFeed.ts";
import { type Document, useDocument } from "../editor/useDocument.ts";

/** A file that follows the disk, and whose unsaved text is the same as in any other editor. */
export function useWorkflowFile(project: string, path: string): Document {
  const state = useFeed("files.state", fileScope(project, path));
  return useDocument(project, path, () => state.get("file")?.stamp ?? "");
}
