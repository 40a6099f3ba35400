import type { Frame } from "../../page/document.ts";
import type { Tab } from "../../tabs/tab.ts";

// These run in a frame's isolated world. Each gives nothing in a frame that it does not concern.

const prelude = `
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const focused = document.hasFocus() && !field?.matches("iframe, frame");
  const isText = (each) => each?.matches(":read-write") ?? false;
  const announce = (each) => {
    for (const type of ["input", "change"]) each.dispatchEvent(new Event(type, { bubbles: true }));
  };`;

const scripts = {
  /** A native popup is not in the picture, so it is closed, and its question is passed on. */
  focus: `
    if (!focused) return;
    if (!CSS.supports("selector(:open)") || !field?.matches("select:open, input:open"))
      return { editable: isText(field) };
    if (getComputedStyle(field).appearance === "base-select") return { editable: false };
    field.blur();
    field.focus();
    globalThis.asking = field;
    if (!field.options) return { question: { kind: "value", type: field.type, value: field.value } };
    const options = [...field.options].filter((option) => !option.hidden).slice(0, 5000)
      .map((option) => ({ label: option.label, index: option.index, disabled: option.matches(":disabled") }));
    return { question: { kind: "list", options, chosen: field.selectedIndex } };`,

  choose: `
    const asked = globalThis.asking;
    if (!asked) return;
    globalThis.asking = undefined;
    asked[asked.options ? "selectedIndex" : "value"] = given;
    announce(asked);`,

  selection: `
    if (!focused || field?.type === "password") return;
    return field?.value?.slice?.(field.selectionStart ?? 0, field.selectionEnd ?? 0) || String(getSelection());`,

  fill: `
    if (origin !== given.origin) return;
    const put = (into, text) => {
      if (!into || text === undefined) return false;
      into.focus();
      into.select();
      return document.execCommand("insertText", false, text);
    };
    if (given.value !== undefined) return (focused && isText(field) && put(field, given.value)) || undefined;
    const scope = field?.form ?? field?.getRootNode() ?? document;
    const inputs = [...scope.querySelectorAll("input")].filter((each) => isText(each) && each.checkVisibility());
    const password = inputs.find((each) => each.type === "password");
    const names = inputs.slice(0, password && inputs.indexOf(password)).filter((each) => /^(text|email|tel)$/.test(each.type));
    const name = password ? names.at(-1) : names.find((each) => each === field || /username|email/.test(each.autocomplete + each.type));
    return [put(name, given.username), put(password, given.password)].includes(true) || undefined;`,
};

/** Resolves with the answer of the first frame that has one. */
export async function askFrames<T>(
  frames: Frame[],
  guard: Tab["guard"],
  script: keyof typeof scripts,
  given?: unknown,
): Promise<T | undefined> {
  const source = `((given) => { ${prelude} ${scripts[script]} })(${JSON.stringify(given)})`;
  const ask = (frame: Frame): Promise<unknown> =>
    frame
      .isolatedRealm()
      .evaluate(source)
      .catch(() => {});
  const answers = await guard(Promise.all(frames.map(ask)));
  return answers.find((answer) => answer !== undefined) as T | undefined;
}
