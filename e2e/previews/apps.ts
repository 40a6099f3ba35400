import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Repository } from "../harness/repository.ts";
import type { Scratch } from "../harness/scratch.ts";

const installed = fileURLToPath(new URL("../../node_modules", import.meta.url));

export function greeting(words: string): string {
  return `<template>\n  <h1>${words}</h1>\n</template>\n`;
}

/** A Vue app on Bosun's own copy of Vite. */
export function createViteApp(scratch: Scratch): Repository {
  const app = Repository.create(scratch, {
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ type: "module", scripts: { dev: "vite" } }),
    "vite.config.js": `import vue from "@vitejs/plugin-vue";
      export default { plugins: [vue()], optimizeDeps: { noDiscovery: true } };`,
    "index.html": `<!doctype html><html lang="en"><head><title>Shop</title></head>
      <body><main id="app"></main><script type="module" src="/src/main.js"></script></body></html>`,
    "src/main.js": `import { createApp } from "vue";
      import App from "./App.vue";
      createApp(App).mount("#app");`,
    "src/App.vue": `<script setup>
      import { ref } from "vue";
      import Greeting from "./Greeting.vue";
      const count = ref(0);
      </script>
      <template><Greeting /><button @click="count++">Added {{ count }}</button></template>`,
    "src/Greeting.vue": greeting("Hello"),
  });
  const modules = join(app.path, "node_modules");
  mkdirSync(join(modules, ".bin"), { recursive: true });
  for (const name of ["vite", "vue", "@vitejs"])
    symlinkSync(join(installed, name), join(modules, name));
  symlinkSync(join(installed, "vite/bin/vite.js"), join(modules, ".bin/vite"));
  return app;
}

/** Replies with what it was asked, and says whether it could write to the path in its argument. */
export const echoServer = `
  const fs = require("node:fs");
  try { fs.writeFileSync(process.argv[2], ""); console.log("wrote"); } catch { console.log("refused"); }
  console.log("Local: http://localhost:1/");
  const server = require("node:http").createServer(async (request, response) => {
    if (request.url === "/exit") process.exit(3);
    if (request.url === "/download")
      return request.socket.end(
        "HTTP/1.1 200 OK\\r\\ncontent-length: 1\\r\\ncontent-disposition: attachment; filename=中\\r\\n\\r\\nx");
    if (request.url === "/hang-up") response.on("finish", () => request.socket.end());
    let body = "";
    for await (const part of request) body += part;
    response.writeHead(200, {
      location: "http://localhost:" + server.address().port + "/next",
      "set-cookie": "id=1; Domain=localhost; SameSite=Lax; HttpOnly",
      "x-frame-options": "DENY",
    });
    response.end(JSON.stringify({ ...request.headers, body, pid: process.pid }));
  });
  server.listen(process.env.PORT ?? 0, "localhost");`;
