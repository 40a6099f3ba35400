import { quotePosix as quote } from "#machine/quote.ts";
import type { Dialect, Mark } from "./dialect.ts";

const ownNode = `"$HOME/.bosun/node"`;

/** In WSL, `node` can be the one of Windows, which would take other paths. */
const version = `(process.platform === "win32" ? "" : process.version)`;

const prelude = (mark: Mark): string => `
  say() { printf '\\n%s %s=%s\\n' ${mark} "$1" "$2"; }
  offer() { version=$("$1" -p ${quote(version)} 2>/dev/null </dev/null) && say node "$version $1"; }`;

export const posix: Dialect = {
  name: "sh",
  hint: "Check that the machine has sh and passes stdin on, as `docker exec -i` does. For Windows, choose its runtime.",
  command: ["sh"],
  // The braces make it read the whole script before it runs any.
  frame: (script) => `{ ${script}\nexit; }\n`,

  survey: (mark, node) => `${prelude(mark)}
    say platform "$(uname -s)"
    say arch "$(uname -m)"
    say home "$HOME"
    case $(ldd --version 2>&1) in *musl*) say musl yes ;; esac
    ${node ? `offer ${quote(node)}` : `offer ${ownNode}/bin/node; offer "$(command -v node)"`}
    say done yes`,

  // The inner line reads the same in bash, zsh and fish. Node tells its own path, since what a
  // version manager puts on the PATH may be a function, or a link that lasts as long as the shell.
  surveyLogin: (mark) => `${prelude(mark)}
    FIND_NODE=${quote(`console.log("\\n${mark} node=" + ${version}, process.execPath)`)} \\
      "\${SHELL:-sh}" -i -l -c 'node -e "$FIND_NODE"' </dev/null
    say done yes`,

  inspectFolder: (mark, path) => `${prelude(mark)}
    if [ ! -d ${quote(path)} ]; then say folder missing
    elif cd ${quote(path)} && [ -r . ]; then say folder open
    else say folder closed; fi
    say done yes`,

  startNode: (node, code) => `exec ${quote(node)} -e ${quote(code)}`,

  unpackNode: (mark, release) => `${prelude(mark)}
    set -e
    umask 077
    new=${ownNode}.new
    rm -rf "$new"
    mkdir -p "$new"
    trap 'rm -rf "$new"' EXIT
    cd "$new"
    say ready yes
    tar -xzof -
    ./${quote(release)}/bin/node --version >/dev/null
    rm -rf ${ownNode}
    mv ./${quote(release)} ${ownNode}
    cd /
    offer ${ownNode}/bin/node
    say done yes`,
};
