import { useLocalStorage } from "@vueuse/core";
import { BosunError } from "#contracts/errors.ts";
import { machineOf, pathOf } from "#contracts/places.ts";
import { toastError } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { t } from "../../language/t.ts";
import { type Editor, type Target, addressInEditor, addressOnMachine } from "./editorAddress.ts";

export const editorNames: Record<Editor, string> = {
  vscode: "VS Code",
  cursor: "Cursor",
  zed: "Zed",
};

const quietly = { writeDefaults: false };
export const ownEditor = useLocalStorage<Editor>("bosun.files.editor", "vscode", quietly);
export const pathsOpenIn = useLocalStorage<"bosun" | "own">("bosun.files.openIn", "bosun", quietly);

export function openInOwnEditor(cwd: string, target: Target): void {
  const machine = machineOf(cwd);
  if (machine === undefined) location.assign(addressInEditor(ownEditor.value, cwd, target));
  else openOnMachine(machine, pathOf(cwd), target).catch(toastError);
}

async function openOnMachine(machine: string, folder: string, target: Target): Promise<void> {
  const route = (await host.call("machines.list", {})).find(({ id }) => id === machine)?.route;
  const address = route && addressOnMachine(ownEditor.value, route, folder, target);
  if (address) return location.assign(address);
  throw new BosunError(
    "failed",
    t("{editor} has no link that leads to this file on {machine}.", {
      editor: editorNames[ownEditor.value],
      machine,
    }),
    t("Edit it here, or connect your editor to that machine yourself."),
  );
}
