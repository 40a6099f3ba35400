import { type Fields, fieldsOf } from "#runtime/fields.ts";

export * from "#runtime/fields.ts";

/** A JSON-RPC message, or undefined for any other line. */
export function messageOfLine(line: string): Fields | undefined {
  try {
    const message = fieldsOf(JSON.parse(line));
    const isReply = "id" in message && ("result" in message || "error" in message);
    return typeof message.method === "string" || isReply ? message : undefined;
  } catch {
    return undefined;
  }
}
