import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import type { Readable } from "node:stream";
import { BosunError } from "#contracts/errors.ts";
import type { Session } from "#contracts/sessions.ts";
import { linesOf } from "#machine/lines.ts";
import { newId } from "#runtime/ids.ts";
import { demoId } from "../agents/catalog.ts";
import { entryOf, newSetup } from "../agents/setup.ts";
import { newConversation } from "../conversation/commands.ts";
import { addNotice } from "../conversation/updates.ts";
import { sessionOf } from "../conversation/views.ts";
import { clip } from "../timeline/text.ts";
import { promptOf } from "./past-turn.ts";
import { Recording } from "./recording.ts";
import type { Writer } from "./writer.ts";

/** Makes a session of a recording. If it is prompted, its agent is handed the conversation. */
export async function replay(writer: Writer, bytes: Readable, size: number): Promise<Session> {
  const recording = new Recording();
  for await (const line of linesOf(asUtf8(bytes, size))) recording.add(line);
  const { turns, selfName, cwd = "" } = recording;
  const [first] = turns;
  if (!first)
    throw new BosunError("invalid", "This recording holds no turn.", "Export one after a prompt.");

  const beginning = {
    id: newId(),
    agent: entryOf(newSetup(demoId), selfName)?.id ?? demoId,
    cwd: isAbsolute(cwd) ? cwd : homedir(),
    permissions: "ask" as const,
    choices: {},
  };
  const state = newConversation(beginning, promptOf(first), Date.now());
  await writer.create(state, turns, (step) => {
    const title = `${clip(state.title, 190)} (replay)`.trim();
    Object.assign(state, { title, titledByUser: true, updatedAt: step.timeline.now });
    addNotice(step, "info", "Replayed from a recording. No agent was run, and no file changed.");
  });
  return sessionOf(state);
}

/** Windows PowerShell saves what a command prints as UTF-16, with a mark that says so. */
async function* asUtf8(bytes: Readable, size: number): AsyncGenerator<Buffer> {
  const marks: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let received = 0;
  for await (const chunk of bytes as AsyncIterable<Buffer>) {
    received += chunk.length;
    if (received > size) break;
    decoder ??= new TextDecoder(marks[chunk.toString("hex", 0, 2)]);
    yield Buffer.from(decoder.decode(chunk, { stream: true }));
  }
  if (received !== size) throw new BosunError("invalid", `The upload is not of ${size} bytes.`);
}
