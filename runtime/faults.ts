import { messageOf } from "#contracts/errors.ts";
import type { Logger } from "./log.ts";

/** Any fault ends the process, and a clean one is started. Returns the function that ends it. */
export function dieOnFaults(log: Logger): (error: unknown) => never {
  const die = (error: unknown): never => {
    log.fatal({ err: error }, messageOf(error));
    process.exit(1);
  };
  process.on("uncaughtException", die);
  return die;
}
