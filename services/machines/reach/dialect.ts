/** Lines of a script's output that count begin with this. All else is a login script's chatter. */
export type Mark = string;

/**
 * How to talk to a machine's shell. Its command is fixed and its scripts go to stdin, so no path
 * passes through a login shell, a wrapper or the limit on a line of cmd.
 *
 * Scripts report facts as lines of `MARK name=value`, and a fact `done` when all went well.
 */
export interface Dialect {
  /** For messages. */
  name: string;
  /** The next step, when it does not answer. */
  hint: string;
  command: string[];
  /** What to write to the command, for it to run a script and leave the rest of stdin alone. */
  frame(script: string): string;
  /** Facts: `platform`, `arch`, `home`, `musl`, and `node` ("VERSION PATH") for each one found. */
  survey(mark: Mark, node: string | undefined): string;
  /** A slower search for `node`, where there is one. */
  surveyLogin?(mark: Mark): string;
  /** The fact `folder`: `missing`, `closed` or `open`. */
  inspectFolder(mark: Mark, path: string): string;
  /** Hands stdin and stdout to `node -e CODE`. The code holds no double quote or backslash. */
  startNode(node: string, code: string): string;
  /** Says `ready`, then unpacks a release from stdin as Bosun's own Node, and says `node`. */
  unpackNode(mark: Mark, release: string): string;
}
