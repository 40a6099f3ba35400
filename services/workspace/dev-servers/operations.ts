import { relative, sep } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import type { CheckedInput } from "#contracts/index.ts";
import type { Recipe } from "#contracts/previews.ts";
import { contain } from "#machine/contain.ts";
import { detectRecipes, staticRecipe } from "#machine/dev-servers/detect.ts";
import { programFor } from "#machine/dev-servers/launch.ts";
import { realFolder } from "#machine/files.ts";
import { OneAtATime } from "#runtime/one-at-a-time.ts";
import type { Service } from "#runtime/service.ts";
import type { Parts } from "../parts.ts";
import type { Terminals } from "../terminals/operations.ts";
import { DevServers } from "./dev-servers.ts";

export function serveDevServers(service: Service, parts: Parts, terminals: Terminals): void {
  const servers = new DevServers(service, terminals);
  const turns = new OneAtATime();

  service.feeds.serve("devServers.ofSession", servers.rows);
  service.handle("devServers.list", () => servers.rows.all());
  service.handle("preview.detect", async ({ cwd }) => detectRecipes(await realFolder(cwd)));

  service.handle("devServers.choose", async (input) => ({
    recipe: await choose(input),
    server: servers.rows.get(input.session),
  }));

  service.handle("devServers.plan", async ({ cwd, recipe }) => {
    const surroundings = await parts.shell.surroundings();
    return programFor(cwd, recipe, surroundings, parts.worktrees.variablesOf(cwd), service.home);
  });

  service.handle("devServers.start", (input) =>
    turns.run(input.session, () => servers.start(input)),
  );

  service.handle("devServers.stop", async ({ session, keep }, call) => {
    await turns.run(session, () => servers.stop(session, keep));
    return call.commit(() => ({}));
  });

  service.handle("devServers.look", async ({ session, lines, wait }) => {
    await servers.relocate(session);
    await servers.whileStarting(session, wait);
    return { logs: await servers.logs(session, lines), server: servers.rows.get(session) };
  });

  async function choose(input: CheckedInput<"devServers.choose">): Promise<Recipe> {
    const { session, command } = input;
    const cwd = await realFolder(input.cwd);
    if (command || input.folder !== undefined) {
      if (input.recipe !== undefined)
        throw new BosunError("invalid", "Give either a recipe, or a command or folder.");
      const real = await realFolder(await contain(cwd, input.folder ?? ".", service.home));
      const folder = relative(cwd, real).replaceAll(sep, "/") || ".";
      return command ? { id: "command", folder, command } : staticRecipe(folder);
    }

    const recipes = await detectRecipes(cwd);
    const last = servers.rows.get(session)?.recipe;
    const wanted = input.recipe ?? last?.id ?? recipes[0]?.id;
    // A script that has left package.json is gone: `npm run start` would run server.js in its place.
    const kept = last?.script === undefined ? last : undefined;
    const recipe = [...recipes, kept].find((each) => each?.id === wanted);
    if (recipe) return recipe;
    const ids = recipes.map(({ id }) => id).join(", ");
    throw new BosunError(
      "not_found",
      wanted ? `There is no recipe ${wanted}.` : "No dev server or index.html was found here.",
      ids ? `Choose from ${ids}.` : "Give the command that starts it, or a folder to serve.",
    );
  }
}
