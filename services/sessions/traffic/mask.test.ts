import { expect, test } from "vitest";
import { secretValuesIn } from "#runtime/secrets.ts";
import { mask } from "./mask.ts";

test.each([
  { apiKey: "hunter2" },
  { headers: { Authorization: "hunter2" } },
  { text: "A=1\nDB_PASSWORD=hunter2\nB=2" },
  { text: 'export SERVICE_KEY="hunter2"' },
  { text: JSON.stringify({ access_token: "hunter2" }, null, 1) },
  { text: 'API_KEY = "hunter2"' },
  { text: "db:\n  password: hunter2\n" },
  { text: "postgres://me:hunter2@localhost/db" },
  { text: "DB_PASSWD=hunter2" },
  { text: "Authorization: Basic hunter2" },
  { name: "API_KEY", value: "hunter2" },
  { text: "-----BEGIN PRIVATE KEY-----hunter2-----END PRIVATE KEY-----" },
  { url: "https://example.com/?token=hunter2&page=2" },
])("%j loses its secret and stays JSON", (message) => {
  const masked = mask(JSON.stringify(message));
  expect(JSON.parse(masked)).toEqual(
    JSON.parse(JSON.stringify(message).replace("hunter2", "[redacted]")),
  );
});

test("counts of tokens are no secret", () => {
  const line = '{"usage":{"inputTokens":1200},"text":"the key point"}';
  expect(mask(line)).toBe(line);
});

test.each([
  ['credentials = Login(token="hunter2")', 'credentials = [redacted]"[redacted]")'],
  ["credentials = {password: hunter2}", "credentials = [redacted] [redacted]"],
])("in %s, one name does not shield the next", (text, masked) => {
  expect(JSON.parse(mask(JSON.stringify(text)))).toBe(masked);
});

test("a key that begins a line is hidden, and so is the value of a secret variable", () => {
  const line = JSON.stringify({
    text: "# key\nsk-ant-made-up-0123456789\nplain/value in /home/me",
  });
  const secrets = secretValuesIn({ SERVICE_KEY: "plain/value", HOME: "/home/me" });
  expect(JSON.parse(mask(line, secrets)).text).toBe("# key\n[redacted]\n[redacted] in /home/me");
});
