import { computed, ref, shallowRef, type Ref } from "vue";
import type { Output } from "#contracts/index.ts";
import { machineOf, pathOf, placeOf } from "#contracts/places.ts";
import { host } from "../../host/calls.ts";
import { useAction, type Action } from "../../host/useAction.ts";

type Listing = Output<"projects.browse">;

interface FolderBrowser {
  typed: Ref<string>;
  listing: Ref<Listing | undefined>;
  open: Action<[path: string]>;
  shown: Readonly<Ref<Listing["folders"]>>;
  leftOut: Readonly<Ref<number>>;
}

const mostShown = 300;

export function useFolderBrowser(start: string | undefined): FolderBrowser {
  const listing = shallowRef<Listing>();
  const typed = ref(pathOf(start ?? "~"));
  const machine = machineOf(start ?? "");

  const open = useAction(async (path: string) => {
    listing.value = await host.call("projects.browse", { path: placeOf(machine, pathOf(path)) });
    typed.value = pathOf(listing.value.path);
  });
  void open.run(typed.value);

  /** Typing on past the open folder's path narrows its list. Hidden folders need their dot. */
  const matches = computed(() => {
    const { folders = [] } = listing.value ?? {};
    const path = pathOf(listing.value?.path ?? "");
    const rest = typed.value.startsWith(path) ? typed.value.slice(path.length) : "";
    const wanted = rest.replace(/^[\\/]/, "").toLowerCase();
    return folders.filter(({ name }) =>
      wanted ? name.toLowerCase().startsWith(wanted) : !name.startsWith("."),
    );
  });

  return {
    typed,
    listing,
    open,
    shown: computed(() => matches.value.slice(0, mostShown)),
    leftOut: computed(() => Math.max(0, matches.value.length - mostShown)),
  };
}
