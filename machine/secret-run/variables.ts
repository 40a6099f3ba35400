import { dirname, join } from "node:path";
import { BosunError } from "#contracts/errors.ts";
import { type Environment, pathOf } from "../find.ts";

/** Variables whose value a loader, shell or interpreter takes for code, or for where to find it. */
const loaders = new RegExp(
  `^(${[
    "(LD|DYLD|LDR|_RLD|MALLOC|GLIBC|BASH|BOSUN|CORECLR|COR|LUA)_.*",
    "PATH|PATHEXT|COMSPEC|SYSTEMROOT|HOME|SHELL|ENV|IFS|CDPATH|FPATH|ZDOTDIR|SHELLOPTS|BASHOPTS",
    "PS\\d|PROMPT_COMMAND|GCONV_PATH|LOCPATH|NLSPATH|LIBPATH|SHLIB_PATH|XDG_CONFIG_HOME",
    "NODE_(OPTIONS|PATH|REPL_.*|EXTRA_CA_CERTS)|BUN_OPTIONS|ELECTRON_RUN_AS_NODE",
    "NPM_CONFIG_(NODE_OPTIONS|SCRIPT_SHELL|SHELL|CALL|USERCONFIG|GLOBALCONFIG)",
    "PYTHON[A-Z]+|PERL5.*|PERLLIB|RUBY(OPT|LIB|PATH)|GEM_(HOME|PATH)|BUNDLE_GEMFILE",
    "PHPRC|PHP_INI_SCAN_DIR|TCLLIBPATH|R_PROFILE.*|PSMODULEPATH|DOTNET_STARTUP_HOOKS",
    "CLASSPATH|_?JAVA_(TOOL_)?OPT(ION)?S|JDK_JAVA_OPTIONS|MAKEFLAGS|MAKEFILES",
    "GIT_(SSH|SSH_COMMAND|CONFIG.*|EXEC_PATH|EXTERNAL_DIFF|PROXY_COMMAND|TEMPLATE_DIR)",
    "OPENSSL_(CONF|ENGINES|MODULES)|.*(ASKPASS|PAGER|EDITOR)|VISUAL|BROWSER|LESSOPEN",
  ].join("|")})$`,
  "i",
);

export function checkVariable(name: string): void {
  if (!loaders.test(name)) return;
  throw new BosunError(
    "forbidden",
    `${name} is a loader variable: it decides what code a program runs.`,
    "Bind the field to the variable from which the program reads its credential.",
  );
}

/** All that a child gets beside its secrets. The PATH has Bosun's own Node last, for npm and the like. */
export function clearedEnvironment(): Environment {
  const node = dirname(process.execPath);
  const { SystemRoot } = process.env;
  if (process.platform === "win32" && SystemRoot)
    return { SystemRoot, PATH: pathOf([join(SystemRoot, "System32"), node]) };
  return { PATH: pathOf(["/usr/local/bin", "/usr/bin", "/bin", node]) };
}
