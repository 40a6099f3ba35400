import { beforeAll, describe, expect, test } from "vitest";
import { operations } from "#contracts/index.ts";
import { Conversation } from "../harness/conversation.ts";
import { sharedHost } from "../harness/fixtures.ts";
import { Repository } from "../harness/repository.ts";
import { addTask } from "../tasks/tasks.ts";
import { addResource, createVault } from "../vault/vault.ts";
import { sourceOf } from "../workflows/flows.ts";
import { kinds } from "./callers.ts";
import { variantsOf } from "./odd-inputs.ts";

// Generated from the table. The shared host also fails this file if any process crashes.

const host = sharedHost();
const table = Object.entries(operations);

/** For each operation. `npm run test:soak` sends them all. */
const mostVariants = Number(process.env.BOSUN_TEST_RUNS || 5);
const isSoak = mostVariants === Infinity;

/** These get only what their schema refuses. */
const neverRun = [
  // They would call another host.
  /^(agents\.(install|registry|addFromRegistry)|channels\.(add|scanWeixin)|drives\.add)$/,
  /^(machines\.add|mcpServers\.add|plugins\.(review|marketplace)|push\.subscribe)$/,
  /^(updates\.\w+|vaultSync\.(start|join))$/,
  // They would stop, lock or open this one.
  /^(data\.(clear|restore)|desktop\.configure|remote\.configure|vault\.(lock|endProof))$/,
  // It would unpair a device.
  /^gateway\.signOut$/,
  // Each wrong guess makes the next one wait.
  /^(vault\.(unlock|confirm|changePassphrase)|passkeys\.(add|confirm)|browsing\.unlock)$/,
];
const mayRemove = /^(sessions\.delete|files\.(delete|rename)|agents\.remove)$/;

const known = {
  agent: "fault",
  prompt: "say hello",
  path: "a.txt",
  paths: "a.txt",
  commit: "HEAD",
  branch: "main",
  zone: "UTC",
  cron: "0 0 1 1 *",
  at: "2100-01-01T00:00:00Z",
  program: "true",
  field: "token",
  source: sourceOf([{ id: "only", run: ["true"] }]),
};

async function startSession() {
  known.cwd = Repository.create(host.scratch, { "a.txt": "one\n" }).path;
  const chat = await Conversation.start(host, "write a.txt two", { cwd: known.cwd });
  await chat.result();
  known.session = chat.session;
}

beforeAll(async () => {
  known.url = known.origin = host.url;
  known.proof = await createVault(host);
  known.resource = await addResource(host, known.proof, "Sample", { token: "made-up" });
  known.task = await addTask(host, "say hello");
  await startSession();
});

function faultOf(name, refusal, fits, isLimited) {
  if (!refusal) return fits ? undefined : "It was not refused";
  const { code, message } = refusal;
  const forInput = isLimited ? /invalid|large|found|forbidden/ : /invalid|large|found/;
  const isExpected = fits ? !/internal|unavailable/.test(code) : forInput.test(code);
  if (!isExpected || message.includes(`may not use ${name}.`))
    return `${code}: ${message.slice(0, 200)}`;
  return message.length > 20_000 ? "The refusal repeats all of it" : undefined;
}

/** At most so many, spread evenly. */
function sampleOf(all, most) {
  const stride = Math.max(1, Math.ceil(all.length / most));
  return all.filter((_, index) => index % stride === 0);
}

describe.each(Object.entries(kinds))("%s", (kind, { may, enter }) => {
  const isUser = kind === "the user";
  const [own, others] = [true, false].map((is) => table.filter((entry) => may(...entry) === is));
  let caller;
  beforeAll(async () => void (caller = await enter(host, known.cwd)));

  test.each(isUser || isSoak ? own : sampleOf(own, 10))(
    "has %s take or refuse odd input, and never fail",
    async (name, { input }) => {
      const faults = [];
      const values = { ...known, session: caller.session ?? known.session };
      for (const variant of sampleOf(variantsOf(input, values), mostVariants)) {
        const fits = input.safeParse(variant.input).success;
        if (fits && neverRun.some((pattern) => pattern.test(name))) continue;
        const fault = faultOf(name, await caller.send(name, variant.input), fits, !isUser);
        if (fault) faults.push(`${variant.label}: ${fault}`);
      }
      if (mayRemove.test(name)) await host.addFaultAgent().then(startSession);
      expect(faults).toEqual([]);
    },
  );

  test("is refused every other operation, before its input is read", async () => {
    for (const [name] of isSoak ? others : sampleOf(others, 10)) {
      const { code, message } = await caller.send(name, { unheardOf: true });
      expect(`${code}: ${message}`, name).toMatch(/^forbidden: .* may not use|has no operation/);
    }
  });
});
