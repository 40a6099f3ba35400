import { Agent } from "node:http";
import { Conversation } from "../../e2e/harness/conversation.ts";
import { Repository } from "../../e2e/harness/repository.ts";
import { Visitor } from "../../e2e/previews/visitor.ts";
import { percentile } from "../probes.ts";
import { type Row, ownHostOf, ready } from "./row.ts";

const server = `
  const bodies = { "/small": Buffer.alloc(2000, "a"), "/large": Buffer.alloc(20e6, "a") };
  require("node:http").createServer(({ url }, reply) => reply.end(bodies[url])).listen(0, "127.0.0.1");`;

/** The same requests through the preview's proxy and straight to the dev server, by turns. */
export const preview: Row = async (adapter) => {
  await ready(adapter);
  const host = ownHostOf(adapter);
  await host.addFaultAgent();
  const { path: cwd } = Repository.create(host.scratch, { "server.cjs": server });
  const { session } = await Conversation.start(host, "say ok", { cwd });
  const command = [process.execPath, "server.cjs"];
  const started = await host.call("preview.start", { session, command });
  const agent = new Agent({ keepAlive: true });
  const direct = new Visitor(`http://localhost:${started.server?.port}`, agent);
  const proxied = await Visitor.of(host, session, agent);

  async function medians(path: string, rounds: number): Promise<[number, number]> {
    const times: [number[], number[]] = [[], []];
    for (let round = 0; round < rounds; round++) {
      for (const [index, visitor] of [direct, proxied].entries()) {
        const began = performance.now();
        const { status } = await visitor.get(path);
        if (status !== 200) throw new Error(`${path} gave ${status}`);
        times[index]?.push(performance.now() - began);
      }
    }
    return [percentile(times[0], 0.5), percentile(times[1], 0.5)];
  }

  const [smallDirect, small] = await medians("/small", 501);
  const [largeDirect, large] = await medians("/large", 7);
  agent.destroy();
  return { smallDirect, small, added: small - smallDirect, largeDirect, large };
};
