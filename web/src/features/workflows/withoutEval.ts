import { config } from "zod/v4/core";

// Each schema would try `new Function`, which the content security policy refuses and reports.
config({ jitless: true });
