import type { Plugin } from "rolldown";

const suffix = "?seldom-used";

/**
 * The bus's client loads these at once, though only a bus of the user's own needs them. With this,
 * they are loaded at their first use, which spares each service half a megabyte.
 */
export const seldomUsed: Plugin = {
  name: "seldom-used",
  resolveId: {
    filter: { id: /^(node:tls|tweetnacl)$/ },
    async handler(name, importer) {
      if (!importer?.includes("@nats-io")) return undefined;
      const real = await this.resolve(name, importer, { kind: "require-call" });
      return `\0${real?.id}${suffix}`;
    },
  },
  load: {
    filter: { id: /\?seldom-used$/ },
    handler: (id) => `module.exports = new Proxy({}, {
      get: (_, key) => key === "__esModule" ? false : require(${JSON.stringify(id.slice(1, -suffix.length))})[key],
    });`,
  },
};
