import { expect, test } from "vitest";
import { readWorkflow } from "#contracts/workflow-source/read.ts";
import { starters } from "./starters.ts";

test.each(["blank", "build-a-feature", "fix-a-bug", "review-a-branch"])("%s is valid", (id) => {
  const source = starters.find((starter) => starter.id === id)?.source ?? "";
  expect(readWorkflow(source).problems).toEqual([]);
});
