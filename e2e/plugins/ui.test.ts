import { createHash } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { packPlugin } from "#runtime/plugins/pack.ts";
import { starterFiles } from "../../cli/plugins/starter.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { sharedBrowser } from "../ui/fixtures.ts";
import { enabled, pluginFiles, write } from "./fixtures.ts";

const host = sharedHost();
// Without this, WebRTC has no network to try where there is only loopback.
const tabs = sharedBrowser({ flags: ["--allow-loopback-in-peer-connection"], whole: true });

async function serve(answer) {
  const server = createServer((request, response) => response.end(answer(request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function openPanel(tab) {
  await tab.keys("Control+k");
  await tab.page.waitForSelector("dialog input");
  await tab.page.keyboard.type("Show the Plugins panel");
  await tab.sees("Show the Plugins panel", "dialog");
  await tab.keys("Enter");
  return (await tab.page.waitForSelector("iframe")).contentFrame();
}

test("plugins are dropped or taken from a marketplace, reviewed, set up and uninstalled", async () => {
  const reader = await packPlugin(write(host.folder(), starterFiles("reader")));
  const server = { command: "knots", env: { TOKEN: "${ROPE_KEY}" } };
  const files = pluginFiles("knots", { mcpServers: { knots: server } });
  const { archive, manifest } = await packPlugin(write(host.folder(), files));
  const sha256 = createHash("sha256").update(archive).digest("hex");
  const entry = { ...manifest, url: "knots.tgz", sha256 };
  const index = JSON.stringify({ plugins: [entry, { ...entry, name: "sails" }] });
  const market = await serve(({ url }) => (url === "/knots.tgz" ? archive : index));
  const tab = await tabs.signedOut(host);
  await tab.page.setViewport({ width: 360, height: 800 });
  await tab.signInAt("/settings/plugins");
  await tab.fill("Address or folder", host.folder());
  await tab.press("Review it");
  await tab.sees("This is no plugin");

  await tab.page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array([${reader.archive.join()}])], "reader.tgz"));
    document.querySelector("main h2").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }`);
  await tab.sees("Start a program that runs as you", "dialog");
  expect(await tab.violations()).toEqual([]);
  await tab.press("Agree and install");
  await tab.fill("Words a minute", "90", "spinbutton");
  await tab.press("Save");
  await host.follow("plugins.list").find(({ settings }) => settings.wordsPerMinute === 90);
  expect(await tab.violations()).toEqual([]);
  await tab.press("Uninstall the plugin");
  await tab.press("Press again to remove");
  await tab.sees("Add a plugin");
  await tab.seesNo("reader");

  // A bundled plugin is reviewed as it is first enabled.
  await tab.press("Enable cut");
  await tab.sees("ffmpeg", "dialog");
  await tab.press("Agree and enable");
  await tab.sees("Cut Enabled");

  await tab.fill("Address of its index", `${market}/index.json`);
  await tab.press("Use this index");
  await tab.fill("Search the marketplace", "KNOT", "searchbox");
  await tab.sees("Showing 1 of 2.");
  expect(await tab.overflowing()).toEqual([]);
  await tab.press("Review knots");
  await tab.sees("Keys it needs ROPE_KEY", "dialog");
  await tab.press("Agree and install");
  await tab.press("Enable knots");
  await tab.sees("Waits for a key", "header");
});

test("a panel reaches its declared operations, and nothing else", async () => {
  const reached = [];
  const far = await serve(({ url }) => String(reached.push(url)));
  const elsewhere = write(host.folder(), { "other.txt": "" });
  const stun = createSocket("udp4");
  const leak = once(stun, "message").then(() => Promise.reject(new Error("WebRTC got out")));
  await once(stun.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => void stun.close());
  const tries = {
    declared: `bosun.call("files.list")`,
    undeclared: `bosun.call("sessions.list")`,
    otherPath: `bosun.call("../mcp")`,
    otherFolder: `bosun.call("files.list", { cwd: ${JSON.stringify(elsewhere)} })`,
    page: "parent.document.title",
    cookie: "document.cookie",
    storage: "localStorage.length",
    api: `fetch("/health")`,
    network: `fetch("${far}/fetch", { mode: "no-cors" })`,
    webrtc: `new Promise((resolve, reject) => {
      const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${stun.address().port}" }] });
      peer.onicecandidate = ({ candidate }) => (candidate ? resolve() : reject());
      peer.oniceconnectionstatechange = reject;
      peer.createDataChannel("out");
      peer.setLocalDescription().catch(reject);
    })`,
    popup: `open("${far}/popup").closed`,
    top: `top.location = "${far}/top"`,
  };
  const script = Object.entries(tries).map(
    ([name, code]) => `try { await (${code}); worked.push("${name}") } catch {}`,
  );
  const html = `<body><img src="${far}/image"><script type="module">const worked = [];
    ${script.join("\n")} document.body.innerHTML = "<output>" + worked + "</output>"</script>`;
  const declared = {
    panels: { main: { title: "Tries", file: "panel.html" } },
    permissions: { operations: ["files.list"] },
  };
  await enabled(host, pluginFiles("nosy", declared, { "panel.html": html }));

  const cwd = write(host.folder(), { "notes.txt": "" });
  const [tab] = await tabs.watching(host, "say ok", { cwd });
  const frame = await openPanel(tab);
  const output = await Promise.race([frame.waitForSelector("output"), leak]);
  expect(await output.evaluate(({ textContent }) => textContent)).toBe("declared");

  await tab.page.evaluate(
    `void (window.refused = new Promise((done) => addEventListener("securitypolicyviolation", () => done(true))))`,
  );
  await frame.evaluate(`void setTimeout(() => (location = "${far}/leave"))`);
  expect(await tab.page.evaluate("refused")).toBe(true);
  expect(reached).toEqual([]);
  await host.call("plugins.disable", { plugin: "nosy" });
  await tab.sees("No plugin panels");

  await enabled(host, starterFiles("reader"));
  const starter = await (await tab.page.waitForSelector("iframe")).contentFrame();
  await starter.waitForSelector("li::-p-text(notes.txt)");

  // The browser reports each refusal as an error. The tab is closed first, so that no more come.
  await tab.page.close();
  tab.problems.length = 0;
});
