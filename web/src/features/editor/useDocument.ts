import { computed, reactive, shallowRef, watch } from "vue";
import type { BosunError } from "#contracts/errors.ts";
import type { FileText } from "#contracts/files.ts";
import { toastNotice } from "../../base/toasts.ts";
import { host } from "../../host/calls.ts";
import { asBosunError } from "../../host/useAction.ts";
import { t } from "../../language/t.ts";
import { draftOf, draftsLoaded, setDraft } from "./drafts.ts";

/** A text file as it is on disk, and as the user has edited it. */
export interface Document {
  /** Null once it is known to be gone. */
  readonly disk: FileText | null | undefined;
  readonly text: string | undefined;
  readonly editable: boolean;
  readonly unsaved: boolean;
  /** The file is no longer the one that the unsaved text began from. */
  readonly conflict: boolean;
  readonly saving: boolean;
  readonly error: BosunError | undefined;
  edit(text: string): void;
  /** Drops the unsaved text, and offers to undo that. */
  discard(): void;
  /** `overwrite` replaces the version that the conflict shows, and never a later one. */
  save(overwrite?: boolean): Promise<void>;
}

export function useDocument(cwd: string, path: string, stamp: () => string): Document {
  const disk = shallowRef<FileText | null>();
  const error = shallowRef<BosunError>();
  const saving = shallowRef(false);
  const draft = computed(() => draftOf(cwd, path));
  // Unsaved text shows even if its file cannot be read, so that it can be copied.
  const text = computed(() =>
    disk.value === undefined && !error.value ? undefined : (draft.value ?? disk.value)?.text,
  );
  const conflict = computed(
    () =>
      draft.value !== undefined &&
      disk.value !== undefined &&
      draft.value.version !== disk.value?.version,
  );

  // Reads and saves take turns, so that an old read never lands after a save.
  let work = draftsLoaded;
  let readWaiting = false;
  function inTurn(step: () => Promise<void>): Promise<unknown> {
    return (work = work.then(step).catch((cause) => (error.value = asBosunError(cause))));
  }

  async function read(): Promise<void> {
    readWaiting = false;
    disk.value = await host
      .call("files.read", { cwd, path })
      .catch((cause: BosunError) => (cause.code === "not_found" ? null : Promise.reject(cause)));
    error.value = undefined;
    // Any other draft is left alone: another tab may hold a newer one, which storing this would undo.
    if (draft.value?.text === disk.value?.text) setDraft(cwd, path);
  }

  function edit(now: string): void {
    const version = (draft.value ?? disk.value)?.version;
    setDraft(cwd, path, now === disk.value?.text ? undefined : { text: now, version });
  }

  function discard(): void {
    const dropped = draft.value;
    setDraft(cwd, path);
    toastNotice(t("Discarded your changes to {path}.", { path }), () =>
      setDraft(cwd, path, dropped),
    );
  }

  async function write(sent: string, base: string | undefined): Promise<void> {
    error.value = undefined;
    try {
      const { version } = await host.call("files.write", { cwd, path, text: sent, version: base });
      const typedSince = text.value ?? sent;
      disk.value = { size: 0, ...disk.value, text: sent, version };
      setDraft(cwd, path, typedSince === sent ? undefined : { text: typedSince, version });
    } catch (cause) {
      if (asBosunError(cause).code !== "conflict") throw cause;
      await read();
      // A conflict that can be shown says more than the refusal does.
      if (disk.value?.version === base) throw cause;
    }
  }

  async function save(overwrite = false): Promise<void> {
    const sent = draft.value;
    if (!sent || saving.value) return;
    const base = overwrite ? disk.value?.version : sent.version;
    saving.value = true;
    await inTurn(() => write(sent.text, base));
    saving.value = false;
  }

  watch(
    stamp,
    () => {
      if (!readWaiting) void inTurn(read);
      readWaiting = true;
    },
    { immediate: true },
  );

  return reactive({
    disk,
    text,
    editable: computed(() => (draft.value ?? disk.value?.version) !== undefined),
    unsaved: computed(() => draft.value !== undefined),
    conflict,
    saving,
    error,
    edit,
    discard,
    save,
  });
}
