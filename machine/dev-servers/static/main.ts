import { createStaticServer } from "./server.ts";

const [port = "", privateFolder = "", token = ""] = process.argv.slice(2);
const root = process.cwd();

createStaticServer(root, { private: privateFolder, token }).listen(Number(port), "127.0.0.1", () =>
  console.log(`Serving ${root}\nLocal: http://localhost:${port}/`),
);
