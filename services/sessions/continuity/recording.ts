import { BosunError } from "#contracts/errors.ts";
import type { ToolItem } from "#contracts/items.ts";
import { recordOf } from "#machine/lines.ts";
import { type Fields, fieldsOf, listOf, messageOfLine, numberOf, textOf } from "../acp/json.ts";
import { foldReply } from "../conversation/replies.ts";
import type { AgentProcess } from "../conversation/state.ts";
import { foldToolCall } from "../conversation/tools.ts";
import { type PastTurn, addUpdate } from "./past-turn.ts";

/** The latest time that a `Date` can hold. */
const endOfTime = 8.64e15;

/** Gathers the turns of a recording, a line at a time. */
export class Recording {
  readonly turns: PastTurn[] = [];
  cwd: string | undefined;
  selfName: string | undefined;
  #lines = 0;
  #sessionId: unknown;
  /** Bosun's unanswered requests, by id. */
  readonly #calls = new Map<unknown, unknown>();
  /** The agent's unanswered requests for permission, by id. */
  readonly #asks = new Map<unknown, { options: Fields[]; position?: number }>();
  /** The end of a turn reads nothing of a process but the tokens that it has counted. */
  #process = {} as AgentProcess;

  add(text: string): void {
    this.#lines++;
    const { at: time, from, line } = recordOf(text) ?? {};
    const at = numberOf(time) ?? -1;
    if (at < 0 || at > endOfTime || typeof from !== "string" || typeof line !== "string") {
      throw new BosunError(
        "invalid",
        `Line ${this.#lines} is not part of a recording.`,
        "Each line must be JSON with `at`, `from` and `line`, as the traffic viewer exports it.",
      );
    }
    const message = messageOfLine(line);
    if (message && from === "bosun") this.#sent(message, at);
    if (message && from === "agent") this.#received(message, at);
  }

  #sent({ id, method, params: sent, result }: Fields, at: number): void {
    const params = fieldsOf(sent);
    if (method === undefined) return this.#answer(id, fieldsOf(result), at);
    if (method === "initialize") {
      this.#calls.clear();
      this.#process = {} as AgentProcess;
    }
    if (id !== undefined) this.#calls.set(id, method);
    this.cwd ??= textOf(params.cwd);
    if (method !== "session/prompt") return;
    this.#sessionId = params.sessionId;
    this.#begin(listOf(params.prompt), at);
  }

  #received(message: Fields, at: number): void {
    const { id, method } = message;
    const params = fieldsOf(message.params);
    if (method === undefined) return this.#reply(message, at);
    const isOurs = this.#sessionId === undefined || params.sessionId === this.#sessionId;
    if (method === "session/update" && isOurs) {
      // Before a prompt come options and commands, and on loading, turns that were shown before.
      if (this.#calls.size > 0 && ![...this.#calls.values()].includes("session/prompt")) return;
      const update = fieldsOf(params.update);
      const turn = update.content || update.toolCallId ? this.#turnAt(at) : this.turns.at(-1);
      if (turn) addUpdate(turn, update, at);
    } else if (method === "session/request_permission") {
      const ask: { options: Fields[]; position?: number } = { options: listOf(params.options) };
      this.#asks.set(id, ask);
      this.#turnAt(at).events.push({
        at,
        fold: (step) =>
          (ask.position = foldToolCall(step, fieldsOf(params.toolCall), "asked").position),
      });
    }
  }

  #reply(reply: Fields, at: number): void {
    const method = this.#calls.get(reply.id);
    const result = fieldsOf(reply.result);
    this.#calls.delete(reply.id);
    this.selfName ??= textOf(fieldsOf(result.agentInfo).name);
    if (method !== "session/prompt" && result.stopReason === undefined) return;
    const process = this.#process;
    this.#turnAt(at).events.push({
      at,
      fold: (step) => foldReply(step, process, { for: "prompt", turn: step.state.turns }, reply),
    });
  }

  #answer(id: unknown, { outcome }: Fields, at: number): void {
    const ask = this.#asks.get(id);
    const chosen = ask?.options.find(({ optionId }) => optionId === fieldsOf(outcome).optionId);
    this.#asks.delete(id);
    if (!ask || !chosen) return;
    const permission = textOf(chosen.kind)?.startsWith("allow") ? "allowed" : "denied";
    this.#turnAt(at).events.push({
      at,
      fold({ timeline }) {
        if (ask.position) timeline.edit<ToolItem>(ask.position).item.permission = permission;
      },
    });
  }

  #begin(blocks: Fields[], at: number): PastTurn {
    const turn: PastTurn = { blocks, at, endedAt: at, events: [], status: "interrupted" };
    this.turns.push(turn);
    return turn;
  }

  /** A recording holds only the latest traffic, and so may begin in the middle of a turn. */
  #turnAt(at: number): PastTurn {
    const turn = this.turns.at(-1) ?? this.#begin([{ text: "(The prompt was not recorded.)" }], at);
    turn.endedAt = at;
    return turn;
  }
}
