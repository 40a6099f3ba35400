import { failureOf, request, urlOf, waitOf } from "../http.ts";
import { type Incoming, type Link, type Platform, PlatformError } from "../platform.ts";
import { defuse, firstLine } from "../text.ts";

interface User {
  id: number;
  is_bot: boolean;
  first_name: string;
  username?: string;
}

interface Message {
  message_id: number;
  date: number;
  chat: { id: number; type: string };
  from?: User;
  text?: string;
  caption?: string;
  message_thread_id?: number;
  is_topic_message?: true;
  forward_origin?: object;
}

interface Update {
  update_id: number;
  message?: Message;
  callback_query?: { id: string; from: User; message?: Message; data?: string };
}

interface Answer<T> {
  ok: boolean;
  result: T;
  description: string;
  parameters: { retry_after?: number; migrate_to_chat_id?: number };
}

const pollSeconds = 50;
const topicGone = /message thread not found|TOPIC_(CLOSED|DELETED)/;

/** Telegram makes a command a link that sends it without its code, which could answer a later request. */
function escape(text: string): string {
  return defuse(text).replace(/\/(?=(approve|deny)\b)/gi, "/\u2060");
}

function authorOf(from: User, message: Message): Omit<Incoming, "id" | "at" | "text"> {
  return {
    sender: String(from.id),
    name: from.username ?? from.first_name,
    chat: String(message.chat.id),
    group: message.chat.type !== "private",
    // A reply has a thread too, which is no topic.
    thread: message.is_topic_message && String(message.message_thread_id),
  };
}

/** The Bot API, by long polling. */
export function open({ credentials, signal, connected, receive }: Link): Platform {
  const { token = "", address = "https://api.telegram.org" } = credentials;

  async function call<T>(method: string, input: object, seconds?: number): Promise<T> {
    const url = urlOf(address, `/bot${token}/${method}`);
    const reply = await request<Answer<T>>(url, input, { signal, seconds });
    const { ok, result, description, parameters } = reply.body;
    if (ok) return result as T;
    if (description && topicGone.test(description))
      throw new PlatformError("topic-gone", description);
    // Turning topics on does this to a plain group.
    if (parameters?.migrate_to_chat_id) {
      const problem = `The group's id is now ${parameters.migrate_to_chat_id}. Give that in the channel's settings`;
      throw new PlatformError("refused", problem);
    }
    throw failureOf(reply, description, waitOf(parameters?.retry_after));
  }

  function take({ message, callback_query: press }: Update, bot: User): void {
    const text = message?.text ?? message?.caption;
    // What is forwarded was written by someone else.
    if (text && message?.from?.is_bot === false && !message.forward_origin) {
      const [, command, addressee] = /^(\/\w+)@(\w+)/.exec(text) ?? [];
      if (addressee && addressee.toLowerCase() !== bot.username?.toLowerCase()) return;
      receive({
        ...authorOf(message.from, message),
        id: `${bot.id}:${message.chat.id}:${message.message_id}`,
        at: message.date * 1000 + 999,
        text: command ? text.replace(`${command}@${addressee}`, command) : text,
      });
    } else if (press?.data && press.message) {
      const author = authorOf(press.from, press.message);
      receive({ ...author, id: press.id, at: Date.now(), text: press.data, pressed: true });
      // It only stops the button's spinner, and is refused for a press that is old.
      call("answerCallbackQuery", { callback_query_id: press.id }).catch(() => {});
    }
  }

  return {
    limit: 4096,
    size: (text) => escape(text).length,
    // One a second, with short bursts, and 20 a minute in a group, which can also be named by `@name`.
    rates: (chat) =>
      /^[-@]/.test(chat)
        ? [
            [3, 3000],
            [20, 60_000],
          ]
        : [[3, 3000]],
    buttons: "beside",

    async listen() {
      const bot = await call<User>("getMe", {});
      // An offset only confirms. None is stored, as ids start anew after a quiet week.
      let offset: number | undefined;
      for (let timeout = 0; ; timeout = pollSeconds) {
        const input = { offset, timeout, allowed_updates: ["message", "callback_query"] };
        const updates = await call<Update[]>("getUpdates", input, pollSeconds + 15);
        connected();
        for (const update of updates) take(update, bot);
        const last = updates.at(-1);
        offset = last && last.update_id + 1;
      }
    },

    async send({ chat, thread, text, buttons }) {
      const row = buttons?.map(({ label, command }) => ({ text: label, callback_data: command }));
      // With no `parse_mode`, nothing in the text is markup.
      await call("sendMessage", {
        chat_id: chat,
        message_thread_id: thread && Number(thread),
        text: escape(text),
        link_preview_options: { is_disabled: true },
        reply_markup: row && { inline_keyboard: [row] },
      });
    },

    async openTopic(chat, name) {
      const input = { chat_id: chat, name: firstLine(name, 128) };
      const topic = await call<{ message_thread_id: number }>("createForumTopic", input);
      return String(topic.message_thread_id);
    },
  };
}
