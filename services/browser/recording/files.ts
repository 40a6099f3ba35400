import { z } from "zod";
import { BosunError, messageOf } from "#contracts/errors.ts";

const version = 1;
const makers = { "bosun-attempt": "attempts export", "bosun-taught": "taught export" };
type Format = keyof typeof makers;

export function writeExport(format: Format, content: object): string {
  return `${JSON.stringify({ format, version, ...content }, undefined, 2)}\n`;
}

export function readExport<T>(format: Format, schema: z.ZodType<T>, text: string): T {
  const refuse = (why: string): never => {
    throw new BosunError("invalid", why, `Give a file made by \`bosun ${makers[format]}\`.`);
  };
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    refuse(`The file is not JSON: ${messageOf(error)}.`);
  }
  const head = z.looseObject({ format: z.literal(format), version: z.unknown() }).safeParse(data);
  if (!head.success) return refuse(`The file's \`format\` is not "${format}".`);
  const { format: _format, version: given, ...content } = head.data;
  if (given !== version)
    refuse(`The file's \`version\` is not ${version}, which this Bosun reads.`);
  const parsed = schema.safeParse(content);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  return refuse(`The file cannot be used. ${faults.slice(0, 5).join("; ")}.`);
}
