import { defineStore } from "pinia";
import { useFeed } from "../../host/useFeed.ts";

export const useMachines = defineStore("machines", () => {
  const { all, get, loaded, error } = useFeed("machines.list");
  const { all: pools, get: pool } = useFeed("pools.list");
  return { all, get, loaded, error, pools, pool };
});

/** A machine that is not in use has no link. */
export const useLinks = defineStore("links", () => ({ get: useFeed("links.list").get }));
