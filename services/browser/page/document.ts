import type { Protocol } from "puppeteer-core";
import type { ExecutionContext } from "puppeteer-core/internal/cdp/ExecutionContext.js";
import type { CdpFrame } from "puppeteer-core/internal/cdp/Frame.js";
import { newId } from "#runtime/ids.ts";
import type { Answer, Fault, Methods } from "./protocol.ts";
import { source } from "./source.constant.ts";

export type Frame = CdpFrame;

/** The page refused a target. Its `detail` may hold the page's text. */
export class TargetFault extends Error {
  constructor(
    readonly fault: Fault,
    readonly detail?: string,
  ) {
    super(fault);
  }
}

/** For a call that may find its document already left. */
export function unlessGone<T>(call: Promise<T>): Promise<T | undefined> {
  return call.catch((error: unknown) =>
    error instanceof TargetFault ? undefined : Promise.reject(error),
  );
}

/** Ends a wait on a page that a dialog has stopped, or that has crashed or hangs. */
export type Guard = <T>(work: Promise<T>) => Promise<T>;

/** The same text for every document, so that V8 compiles it only once. */
const install = `(name) => { ${source}; globalThis[name] = script; }`;
const mostSuspects = 300;
const documents = new WeakMap<ExecutionContext, PageDocument>();

/** One document of one frame, reached through the script in its isolated world. */
export class PageDocument {
  /** A world's number can be given out again, and this name cannot. */
  readonly #name = `bosun_${newId()}`;
  readonly #owners = new WeakMap<Frame, number>();

  private constructor(
    readonly frame: Frame,
    private readonly world: ExecutionContext,
    private readonly guard: Guard,
  ) {
    const call = { executionContextId: world.id, arguments: [{ value: this.#name }] };
    // If this fails, so does the call that follows it.
    frame.client
      .send("Runtime.callFunctionOn", { ...call, functionDeclaration: install })
      .catch(() => {});
  }

  static async of(frame: Frame, guard: Guard): Promise<PageDocument> {
    const realm = frame.isolatedRealm();
    while (!realm.context) await guard(realm.evaluate("0"));
    const known = documents.get(realm.context) ?? new PageDocument(frame, realm.context, guard);
    documents.set(realm.context, known);
    return known;
  }

  get gone(): boolean {
    return this.frame.detached || this.frame.isolatedRealm().context !== this.world;
  }

  async call<M extends keyof Methods>(
    method: M,
    ...args: Parameters<Methods[M]>
  ): Promise<Awaited<ReturnType<Methods[M]>>> {
    const { value } = await this.#invoke("call", { value: method }, { value: args });
    const answer = JSON.parse(value) as Answer & { suspects: number };
    if ("fault" in answer) throw new TargetFault(answer.fault, answer.detail);
    const opened = answer.suspects > 0 && (await this.#openClosedRoots());
    if (opened && /^(observe|find|extract|drawnTexts|watch|locate)$/.test(method))
      return this.call(method, ...args);
    return answer.value as Awaited<ReturnType<Methods[M]>>;
  }

  /** The id of the element that holds a frame of this document. */
  async ownerOf(child: Frame): Promise<number> {
    const known = this.#owners.get(child);
    if (known) return known;
    const owner = await this.guard(
      this.frame.client.send("DOM.getFrameOwner", { frameId: child._id }),
    );
    const { value } = await this.#invoke("idOf", await this.#resolve(owner.backendNodeId));
    this.#owners.set(child, value);
    return value;
  }

  /** The document in one of its elements, if that is a frame. */
  async inside(id: number): Promise<PageDocument | undefined> {
    for (const child of this.frame.childFrames())
      if ((await this.ownerOf(child).catch(() => 0)) === id)
        return PageDocument.of(child, this.guard);
    return undefined;
  }

  async parent(): Promise<PageDocument | undefined> {
    const frame = this.frame.parentFrame();
    return frame ? PageDocument.of(frame, this.guard) : undefined;
  }

  async setFiles(id: number, files: string[]): Promise<void> {
    const { objectId } = await this.#invoke("elementOf", { value: id });
    await this.guard(this.frame.client.send("DOM.setFileInputFiles", { objectId, files }));
  }

  async #invoke(
    name: string,
    ...args: Protocol.Runtime.CallArgument[]
  ): Promise<Protocol.Runtime.RemoteObject> {
    if (this.gone) throw new TargetFault("stale");
    const sent = this.frame.client.send("Runtime.callFunctionOn", {
      functionDeclaration: `(...args) => ${this.#name}.${name}(...args)`,
      executionContextId: this.world.id,
      arguments: args,
      awaitPromise: true,
    });
    // The protocol fails a call only when its document or tab has gone.
    const { result, exceptionDetails } = await this.guard(
      sent.catch(() => Promise.reject(new TargetFault("stale"))),
    );
    if (!exceptionDetails) return result;
    throw this.gone ? new TargetFault("stale") : new Error(exceptionDetails.exception?.description);
  }

  async #resolve(backendNodeId: number): Promise<Protocol.Runtime.CallArgument> {
    const node = { backendNodeId, executionContextId: this.world.id };
    const { object } = await this.guard(this.frame.client.send("DOM.resolveNode", node));
    return { objectId: object.objectId };
  }

  async #openClosedRoots(): Promise<boolean> {
    const { client } = this.frame;
    const { objectId = "" } = await this.#invoke("takeSuspects", { value: mostSuspects });
    const list = await this.guard(
      client.send("Runtime.getProperties", { objectId, ownProperties: true }),
    );
    const hosts = list.result.filter(({ value }) => value?.subtype === "node");
    const opened = hosts.map(async ({ value }) => {
      const host = { objectId: value?.objectId, depth: 0, pierce: true };
      const { node } = await this.guard(client.send("DOM.describeNode", host));
      const root = node.shadowRoots?.find(({ shadowRootType }) => shadowRootType === "closed");
      return root && this.#invoke("adopt", await this.#resolve(root.backendNodeId));
    });
    return (await Promise.all(opened)).some(Boolean);
  }
}
