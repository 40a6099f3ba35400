import type { PageDocument } from "../page/document.ts";
import type { Reading } from "./observe.ts";

const picture = {
  type: "jpeg",
  quality: 70,
  encoding: "base64",
  captureBeyondViewport: false,
} as const;

/** What is in view, as a JPEG. Whatever shows a secret is hidden for that moment. */
export async function screenshot({ context, tab, document, within }: Reading): Promise<string> {
  const { secrets } = context;
  if (within !== null) await document.call("scroll", within, null);
  const frames = secrets.any ? tab.frames : [];
  const documents = await Promise.all(frames.map((frame) => tab.document(frame)));
  const conceal = async (each: PageDocument): Promise<void> => {
    const texts = await each.call("drawnTexts");
    await each.call(
      "conceal",
      texts.flatMap((text, index) => (secrets.mask(text) === text ? [] : index)),
    );
    // A frame of another site is drawn by another process, in its own time.
    await each.call("nextFrame");
    await each.call("nextFrame");
  };
  try {
    await Promise.all(documents.map(conceal));
    return await tab.guard(tab.page.screenshot(picture));
  } finally {
    await Promise.allSettled(documents.map((each) => each.call("reveal")));
  }
}
