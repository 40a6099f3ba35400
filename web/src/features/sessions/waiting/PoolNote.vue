<script setup lang="ts">
import { computed } from "vue";
import BaseNote from "../../../base/BaseNote.vue";
import { useFeed } from "../../../host/useFeed.ts";
import { t } from "../../../language/t.ts";

const { session, pool } = defineProps<{ session: string; pool: string }>();
const pools = useFeed("pools.list");
const ahead = computed(() => pools.get(pool)?.waiting.indexOf(session) ?? -1);
</script>

<template>
  <BaseNote>
    {{ t("Queued until a machine of the pool {pool} is up and free.", { pool }) }}
    <template v-if="ahead === 0">{{ t("This session is next.") }}</template>
    <template v-else-if="ahead > 0">{{
      t("{count} session is ahead of it.|{count} sessions are ahead of it.", { count: ahead })
    }}</template>
  </BaseNote>
</template>
