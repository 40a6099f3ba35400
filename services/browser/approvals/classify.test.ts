import { expect, test } from "vitest";
import { policyFor } from "./approvals.ts";
import { actOf } from "./classify.ts";

const field = (type, autocomplete = "") => ({ label: "", type, autocomplete, value: "" });
const password = field("password");

test.each([
  ["button", "Next", [password], "sign-in"],
  ["button", "Verify", [field("text", "one-time-code")], "sign-in"],
  ["link", "Continue with Google", [], "sign-in"],
  ["button", "Sign in or register", [password], "sign-in"],
  ["button", "Save", [password, password], "account change"],
  ["button", "Sign up", [field("email")], "account change"],
  ["link", "Delete your account", [], "account change"],
  ["button", "Place your order", [], "purchase"],
  ["button", "立即支付", [], "purchase"],
  ["button", "Next", [field("text", "cc-number")], "purchase"],
  ["button", "Show password", [password], undefined],
  ["button", "Delete", [], undefined],
  ["button", "Payload", [], undefined],
  ["link", "Sign up", [], undefined],
  ["link", "Sign in", [], undefined],
  ["link", "Why people buy more than they need, a long study", [], undefined],
  ["radio", "Pay by card", [], undefined],
])("%s %s with %j is %s", (role, name, fields, act) => {
  expect(actOf({ role, name, fields })).toBe(act);
});

test("only a sign-in on this machine goes unasked, and only for a client or under auto", () => {
  const allows = (kind, permissions, act, site) =>
    Boolean(policyFor({ owner: { kind }, permissions, standing: new Set() }, { act, site }));
  const local = "http://localhost:3000";
  expect(allows("client", undefined, "sign-in", local)).toBe(true);
  expect(allows("session", "auto", "sign-in", local)).toBe(true);
  expect(allows("session", "edits", "sign-in", local)).toBe(false);
  expect(allows("session", "auto", "sign-in", "https://localhost.example")).toBe(false);
  expect(allows("session", "auto", "purchase", local)).toBe(false);
  expect(allows("client", undefined, "download", local)).toBe(false);
});
