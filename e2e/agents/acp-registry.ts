import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { thisPlatform } from "#machine/agents/download.ts";
import type { Host } from "../harness/host.ts";
import { faultAgentScript, writeProgram } from "./stand-ins.ts";

/**
 * A stand-in for the ACP registry on loopback, written from its documented format. A file that it
 * does not have is never answered, and it emits `held`.
 */
export class AcpRegistry extends EventEmitter {
  origin = "";
  readonly asked: string[] = [];
  readonly files = new Map<string, string | Buffer>();
  readonly redirects = new Map<string, string>();
  readonly #entries = new Map<string, object>();
  readonly #server = createServer(({ url = "" }, response) => this.#answer(url, response));

  /** One for this test, which the host is told to use. */
  static async for(host: Host): Promise<AcpRegistry> {
    const registry = new AcpRegistry();
    await once(registry.#server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => registry.#server.close().closeAllConnections());
    registry.origin = `http://127.0.0.1:${(registry.#server.address() as AddressInfo).port}`;
    await host.call("agents.settings", { registryUrl: `${registry.origin}/registry.json` });
    return registry;
  }

  list(id: string, distribution: object, fields: object = {}): void {
    const usual = { name: id, version: "1.0.0", description: "", authors: [], license: "MIT" };
    this.#entries.set(id, { id, ...usual, distribution, ...fields });
    const agents = [...this.#entries.values()];
    this.files.set("/registry.json", JSON.stringify({ version: "1.0.0", agents }));
  }

  /** A distribution with one build, which is for this machine. */
  build(path: string, fields: object = {}): object {
    const build = { archive: this.origin + path, cmd: "./bin/agent", ...fields };
    return { binary: { [thisPlatform]: build } };
  }

  /** Serves the fault agent as `bin/agent` in an archive, and returns the archive's SHA-256. */
  pack(folder: string, path: string): string {
    writeProgram(join(folder, "bin", "agent"), faultAgentScript);
    const archive = execFileSync("tar", ["-cz", "bin"], { cwd: folder });
    this.files.set(path, archive);
    return createHash("sha256").update(archive).digest("hex");
  }

  #answer(path: string, response: ServerResponse): void {
    this.asked.push(path);
    const location = this.redirects.get(path);
    if (location) response.writeHead(302, { location }).end();
    else if (this.files.has(path)) response.end(this.files.get(path));
    else this.emit("held");
  }
}
