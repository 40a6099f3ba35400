/**
 * A process's `GLIBC_TUNABLES`, unless the user has set that. Else glibc keeps a heap for each
 * thread, and megabytes that were freed after the start.
 */
export const thriftyMalloc =
  "glibc.malloc.arena_max=1:glibc.malloc.mmap_threshold=524288:glibc.malloc.trim_threshold=524288";
