import type { Diagnosis } from "#contracts/previews.ts";
import type { Calls } from "./calls.ts";

export function screenshotBytes(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** Sends what Preview Doctor found to a session's agent, as a prompt with the screenshot. */
export async function handOver(
  host: Calls,
  session: string,
  { report, screenshot }: Diagnosis,
): Promise<void> {
  const attachments: string[] = [];
  if (screenshot) {
    const image = new Blob([screenshotBytes(screenshot)]);
    const input = { name: "preview.jpg", type: "image/jpeg", size: image.size };
    attachments.push((await host.upload("attachments.upload", input, image)).id);
  }
  await host.call("sessions.prompt", { session, prompt: report, attachments });
}
