import { removeAttachments, storeAttachment } from "./attachments.ts";
import { cancelCommandLine, runCommandLine } from "./command-line.ts";
import { judgeEdit } from "./edits.ts";
import { tellFacts } from "./facts.ts";
import * as folders from "./folders.ts";
import * as media from "./media.ts";
import * as processes from "./processes.ts";
import * as sandboxes from "./sandboxes.ts";
import { forgetSpools } from "./spools.ts";
import * as transcripts from "./transcripts.ts";

/** What the sessions service has done on a session's machine. */
export const sessionErrands = [
  storeAttachment,
  removeAttachments,
  runCommandLine,
  cancelCommandLine,
  judgeEdit,
  tellFacts,
  forgetSpools,
  ...Object.values({ ...folders, ...media, ...processes, ...sandboxes, ...transcripts }),
];
