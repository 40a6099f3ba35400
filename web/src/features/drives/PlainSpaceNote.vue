<script setup lang="ts">
import BaseNote from "../../base/BaseNote.vue";
import { t } from "../../language/t.ts";
</script>

<template>
  <BaseNote level="warning">
    {{
      t(
        "A plain space is a folder on the drive for Sync Sets. It is not encrypted: whoever can read the drive can read its files.",
      )
    }}
  </BaseNote>
</template>
