import { Repository } from "../../e2e/harness/repository.ts";
import { timed } from "../probes.ts";
import { type Row, ownHostOf, ready } from "./row.ts";

/** What the engine and Git add to a step, in a chain of 100 commands and in one of 1,000. */
export const workflows: Row = async (adapter) => {
  await ready(adapter);
  const host = ownHostOf(adapter);
  const { path: cwd } = Repository.create(host.scratch, { "a.txt": "one\n" });

  async function perStep(length: number): Promise<number> {
    const steps = Array.from({ length }, (_, index) => ({
      id: `s${index}`,
      needs: index === 0 ? [] : [`s${index - 1}`],
      run: ["cp", "a.txt", `${index % 10}.txt`],
    }));
    const source = JSON.stringify({ name: "Chain", steps });
    const { wall } = await timed(async () => {
      let result = await host.call("workflows.run", { source, cwd });
      while (result.status === "running")
        result = await host.call("workflows.wait", { run: result.run });
      if (result.status !== "completed") throw new Error(`The run ended with: ${result.error}`);
    });
    return wall / length;
  }

  const short = await perStep(100);
  const long = await perStep(1000);
  return { short, long, ratio: long / short };
};
