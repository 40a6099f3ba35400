import fc from "fast-check";
import { expect, test } from "vitest";
import { maskArgv, maskKnown, secretsIn } from "./mask.ts";

test.each([
  ["login", "--password", "SECRET"],
  ["deploy", "--api-key=SECRET"],
  ["sh", "-c", "GITHUB_TOKEN=SECRET make"],
  ["sh", "-c", "DB_PASSWORD='a SECRET b' make"],
  ["tool --access-token SECRET --verbose"],
  ["git", "clone", "https://name:SECRET@example.invalid/a.git"],
  ["curl", "-H", "Authorization: Basic SECRET"],
  ["curl", "-H", "X-Api-Key: SECRET"],
  ["curl", "-H", "Cookie: SECRET"],
  ["curl", "-H", 'Cookie: token="SECRET"'],
  ["sh", "-c", "SERVICE_KEY=SECRET make"],
  ["curl", "-u", "name:SECRET"],
  ["curl -u name:SECRET localhost"],
  ["curl", "-d", '{"password": "SECRET"}'],
  ["curl", "http://localhost/?token=SECRET&page=2"],
  ["echo", "sk-SECRET0123456789abcdef"],
])("masks the secret in %s %s", (...argv) => {
  const shown = maskArgv(argv).join(" ");
  expect(shown).not.toContain("SECRET");
  expect(shown).toContain("[redacted]");
});

test.each([
  ["git", "commit", "-m", "Count each token once"],
  ["git", "push", "-u", "origin", "main"],
  ["docker", "run", "-u", "1000:1000", "image"],
  ["gh", "auth", "login", "--with-token", "--hostname", "localhost"],
  ["curl", "http://localhost:8080/a@b"],
])("leaves %s %s as it is", (...argv) => {
  expect(maskArgv(argv)).toEqual(argv);
});

test("no word hides a second command behind a secret", () => {
  for (const line of ['echo token="$(rm -rf x)"', "TOKEN=a|rm -rf x", "echo 'token=' ; rm -rf x"])
    expect(maskArgv([line]).join()).toContain("rm -rf x");
});

test("a secret of the environment never shows, wherever the command is cut", () => {
  const secret = "0123456789-abcdefghij";
  const secrets = secretsIn({ DEPLOY_TOKEN: secret, EDITOR: "xxxxxxxxxx" });
  expect(secrets).toEqual([secret]);
  const property = fc.property(fc.nat(5000), (padding) => {
    const shown = maskArgv(maskKnown(["run", "x".repeat(padding) + secret], secrets)).join(" ");
    expect(shown).not.toContain("01");
    expect(shown.length).toBeLessThanOrEqual(2002);
  });
  fc.assert(property, { seed: 1 });
});
