import { BosunError, messageOf } from "#contracts/errors.ts";
import type { System } from "#contracts/machines.ts";
import { downloadChecked } from "#runtime/download.ts";
import type { Way } from "../reach/doors.ts";
import { Script, factsIn, newMark } from "../reach/script.ts";
import { nodesIn } from "../reach/survey.ts";

const line = "latest-v24.x";
const unpackSeconds = 600;

/** The host downloads and checks it, so the machine needs neither the internet nor curl. */
export async function installNode(
  { door, dialect }: Way,
  { platform, arch, musl }: System,
  mirror = "https://nodejs.org/dist",
): Promise<NonNullable<System["node"]>> {
  const build = `${platform === "win32" ? "win" : platform}-${arch}${musl ? "-musl" : ""}`;
  const extension = platform === "win32" ? ".zip" : ".tar.gz";
  const wanted = (name: string): boolean =>
    name.replace(/^node-v[\d.]+-/, "") === build + extension;
  const sums = `${mirror.replace(/\/$/, "")}/${line}/SHASUMS256.txt`;
  const release = await downloadChecked(sums, wanted).catch((error: unknown) => {
    const hint = "Nothing was installed. BOSUN_NODE_MIRROR names another place to get it from.";
    throw new BosunError("failed", messageOf(error), hint);
  });
  if (!release) {
    const hint = "Install it with that system's own packages, such as `apk add nodejs npm`.";
    throw new BosunError("failed", `Node has no release for ${build}.`, hint);
  }

  const mark = newMark();
  const folder = release.name.slice(0, -extension.length);
  const script = await Script.start(door, dialect, dialect.unpackNode(mark, folder));
  try {
    await script.readThrough(`${mark} ready=`);
    script.program.stdin.end(release.bytes);
    const [node] = nodesIn(factsIn(await script.readThrough(`${mark} done=`, unpackSeconds), mark));
    if (!node) throw new Error("It does not start there.");
    return node;
  } catch (error) {
    const hint =
      "Check that the home folder has 250 MB free, and that the system is recent enough.";
    throw new BosunError("failed", `${folder} was not installed. ${messageOf(error)}`, hint);
  }
}
