import { defineStore } from "pinia";
import { computed } from "vue";
import { useFeed } from "../../host/useFeed.ts";

/** The runs that need attention, and those whose end is to be announced. */
export const useRunNews = defineStore("runNews", () => {
  const { all, loaded, error } = useFeed("runs.news");
  const needing = computed(() => all.value.filter(({ attention }) => attention));
  return { all, needing, loaded, error };
});
