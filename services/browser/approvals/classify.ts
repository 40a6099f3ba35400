import type { FormField, Intent } from "../page/protocol.ts";
import type { Sensitive } from "./approvals.ts";

// Tells sensitive acts by what a person would go by: the words on a control, and the fields with it.

const purchase =
  /\b(buy|pay|purchase|donate|(place|confirm|complete|submit)( \w+)? (order|payment|booking|bid)|order now|book now|(start|confirm)( \w+)? (subscription|trial)|(send|transfer|withdraw) (money|funds)|kaufen|bestellen|acheter|payer|comprar|pagar)\b|购买|支付|付款|下单|提交订单|購入/i;
const accountChange =
  /\b((delete|close|deactivate|remove|create|update|transfer)( \w+){0,2} account|(change|reset|update|set)( \w+){0,2} (password|e-?mail|phone|username)|sign ?up|register|(enable|disable|turn (on|off))( \w+)? (2fa|mfa|two-factor)|(create|generate|revoke|delete)( \w+){0,3} (token|api key|ssh key|passkey)|cancel( \w+)? (subscription|plan|membership))\b|注销账|删除账|修改密码|注册/i;
const singleSignOn =
  /\b((sign|log) ?in with|continue (with (google|apple|github|microsoft|facebook|sso)|as)|authori[sz]e|(allow|grant) access)\b|授权/i;
const signIn = /\b(sign|log) ?(in|on)\b|登录/i;
/** These stand beside a password, and do not send it. */
const harmless =
  /^((show|hide|toggle|reveal)( \w+)?( visibility)?|cancel|close|back|显示密码|取消)$/i;

const isCard = ({ autocomplete, label }: FormField): boolean =>
  /\bcc-(number|csc)/.test(autocomplete) ||
  /\b(card ?(number|no)|cv[cv]2?|iban)\b|卡号/i.test(label);
const isPassword = ({ type }: FormField): boolean => type === "password";
const isCode = ({ autocomplete }: FormField): boolean => autocomplete.includes("one-time-code");

export function actOf({
  role,
  name,
  fields,
}: Pick<Intent, "role" | "name" | "fields">): Sensitive["act"] | undefined {
  if (/box|radio|file/.test(role) && fields.length === 0) return undefined;
  if (harmless.test(name)) return undefined;
  // A long link or text is a headline, and "Sign up" there only leads to the form.
  const isButton = role !== "link" && role !== "text";
  const words = isButton || name.length <= 40 ? name : "";
  const passwords = fields.filter(isPassword);
  const isNew = passwords.some(({ autocomplete }) => autocomplete.includes("new-password"));
  if (fields.some(isCard) || purchase.test(words)) return "purchase";
  if (passwords.length > 1 || (isNew && !signIn.test(words))) return "account change";
  if (accountChange.test(words) && (isButton || !/sign ?up|register|create|注册/i.test(words)))
    return passwords.length === 1 && signIn.test(words) ? "sign-in" : "account change";
  if (passwords.length > 0 || fields.some(isCode) || singleSignOn.test(words)) return "sign-in";
  return fields.length > 0 && signIn.test(words) ? "sign-in" : undefined;
}

const shownFields = 30;

/** The request that an act needs, if any. `quote` makes the page's text safe to show. */
export function sensitiveOf(
  intent: Intent,
  quote: (text: string) => string,
): Sensitive | undefined {
  const act = actOf(intent);
  if (!act) return undefined;
  const { origin, sentTo = origin, role, name, fields } = intent;
  const valueOf = (field: FormField): string => {
    if (isCard(field) && field.value.length > 8) return `ending ${quote(field.value.slice(-4))}`;
    return isCard(field) || isCode(field) || !field.value ? "(hidden)" : quote(field.value);
  };
  const data = fields
    .slice(0, shownFields)
    .map((field) => `${quote(field.label)}: ${valueOf(field)}`);
  if (fields.length > shownFields) data.push(`and ${fields.length - shownFields} more fields`);
  if (sentTo !== origin) data.unshift(`from a page of ${origin}`);
  return { site: sentTo, act, data: [`${role} ${quote(name)}`, ...data] };
}
