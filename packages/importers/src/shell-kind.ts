import { pipelinesOf, type SimpleCommand } from "./shell-words.ts";

export type ToolKind = "read" | "edit" | "test" | "install" | "shell";

/** `none` is for such as `cd` and `echo`, which say nothing of what the command is for. */
type Kind = ToolKind | "none";

const LONGEST_SCRIPT = 400_000;
const DEEPEST_NESTING = 3;

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join("|")})( |$)`);

/** What comes before the program that matters. */
const PREFIX = anyOf(
  "\\w+=\\S*",
  "sudo|env|time|nohup|exec|xargs|npx|bunx|pnpx|do|then|else|if|while|until|!|\\{|xvfb-run",
  "-\\S*|nice( -n \\d+)?|timeout( -\\S+)* [\\d.]+\\w?",
  "(uv|poetry|pipenv|pdm|hatch|coverage) run|(bundle|npm|pnpm|yarn) (exec|dlx)|python[\\d.]* -m",
);

const JS = "(npm|pnpm|yarn|bun)( (--filter|-F|-C|--prefix|--cwd|-w|workspace) [^\\s-]\\S*| -\\S+)*";
const FLAGS = "( -\\S+)*";

const PROGRAMS: [Kind, RegExp][] = [
  [
    "test",
    anyOf(
      `${JS}( run(-script)?)?${FLAGS} (t|test(:\\S*)?|vitest|jest|mocha)`,
      "pytest|py\\.test|unittest|nose2|nosetests|tox|nox|jest|vitest|mocha|ava|tap|rspec|phpunit|pest|ctest|bats",
      "(node|tsx)( \\S+)* --test|(playwright|cypress) (test|run)|cargo( \\+\\S+)? (test|nextest)",
      "(go|deno|dotnet|swift|mix|dart|flutter|sbt|bazel|rake|rails|zig build|composer|turbo( run)?) test",
      "(make|just|mvnw?|gradlew?)( \\S+)* (tests?|check|verify)",
      "(python[\\d.]* )?\\S*manage\\.py test",
      `((node|tsx|python[\\d.]*|ruby|bash|sh)${FLAGS} (\\S*/)?)?(test_\\w+|tests?|run[_-]?tests|\\S+[._-](test|spec))\\.(py|[cm]?[jt]s|rb|sh)`,
    ),
  ],
  [
    "install",
    anyOf(
      `${JS} (i|install|ci|add|update|upgrade)|yarn${FLAGS}$`,
      `(pip[\\d.]*|pipx|uv pip|conda|mamba|micromamba|gem|brew|apt|apt-get|dnf|yum)${FLAGS} install`,
      "(uv|poetry|pipenv|pdm|bundle|composer|cargo|apk) (install|add|sync|require|fetch)",
      "go (get|install|mod (download|tidy))|dotnet (restore|add)|mix deps\\.get",
    ),
  ],
  [
    "edit",
    anyOf(
      "apply_?patch|patch|git (apply|restore|mv|rm|revert|cherry-pick|checkout( \\S+)? --|reset --hard)",
      "(sed|perl)( \\S+)* (-[a-zA-Z]{0,3}i\\S*|--in-place\\S*)",
      "(prettier|eslint|biome|ruff|gofmt)( \\S+)* (--write|--fix|-w)",
    ),
  ],
  [
    "read",
    anyOf(
      "cat|bat|head|tail|less|more|nl|ls|tree|find|fd|grep|egrep|rg|ag|sed|awk|wc|stat|file|diff|du|jq|pwd",
      `which|sort|uniq|cut|tr|od|xxd|git( -C \\S+)?${FLAGS} (status|diff|log|show|grep|blame|ls-files)`,
    ),
  ],
  ["none", anyOf("cd|pushd|popd|echo|printf|export|set|source|\\.|true|sleep|mkdir|tee|for|done|fi|\\}|$")],
];

const INTERPRETER = /^(python[\d.]*|node|ruby)$/;
const CODE_THAT_WRITES =
  /\.write_(text|bytes)\(|writeFile(Sync)?\(|File\.write|open\([^()]{0,200}, ?(mode=)?["'][wa]b?["']/;

/** Not a device, a scratch file or a log. */
const isWork = (path: string): boolean => !/^\/(dev|tmp|var\/tmp)\/|\.log$/.test(path);

function changedFiles(program: string, words: string[]): string[] {
  const files = words.filter((word) => !word.startsWith("-"));
  if (/^(cp|mv|ln)$/.test(program)) return files.slice(-1);
  return /^(rm|touch|tee|truncate)$/.test(program) ? files : [];
}

/** The program by its bare name and its arguments, with no space inside any. */
function mainWords(words: string[]): string[] {
  let line = words
    .slice(0, 40)
    .map((word) => (/\s/.test(word) ? word.replace(/\s/g, "_") : word).slice(0, 200))
    .join(" ");
  for (let before = ""; before !== line;) {
    before = line;
    line = line.replace(PREFIX, "").replace(/^[^\s=]*\//, "");
  }
  return line.split(" ");
}

function commandKind({ words, writes, input }: SimpleCommand, depth: number): Kind {
  const [program = "", ...rest] = mainWords(words);
  const inner = words.findIndex((word) => /^-[a-z]*c$/.test(word));
  if (/^(ba|z|da)?sh$/.test(program) && inner > 0 && depth < DEEPEST_NESTING) {
    return shellKind(words[inner + 1] ?? "", depth + 1);
  }
  const line = [program, ...rest].join(" ");
  const kind = PROGRAMS.find(([, pattern]) => pattern.test(line))?.[0] ?? "shell";
  if (kind === "test" || kind === "install") return kind;
  if (INTERPRETER.test(program) && CODE_THAT_WRITES.test([...words, input].join(" "))) return "edit";
  return [...writes, ...changedFiles(program, rest)].some(isWork) ? "edit" : kind;
}

const BY_WEIGHT = ["test", "install", "edit", "shell", "read"] as const;
const weightiest = (kinds: Kind[]): Kind => BY_WEIGHT.find((kind) => kinds.includes(kind)) ?? "none";

/** Of a script that both edits and tests, the later counts, since that says whether the edit was tested. */
export function shellKind(script: string, depth = 0): ToolKind {
  const kinds = pipelinesOf(script.slice(0, LONGEST_SCRIPT)).map((pipeline) =>
    weightiest(pipeline.map((command) => commandKind(command, depth))),
  );
  const kind = kinds.findLast((each) => each === "edit" || each === "test") ?? weightiest(kinds);
  return kind === "none" ? "shell" : kind;
}

/** The command inside `bash -lc '…'`, in which some harnesses wrap every one. */
export function unwrapShell(script: string): string {
  if (!/^\S*\b(ba|z)?sh -l?c /.test(script)) return script;
  const commands = pipelinesOf(script.slice(0, LONGEST_SCRIPT)).flat();
  const words = commands[0]?.words ?? [];
  return commands.length === 1 && words.length === 3 ? (words[2] ?? script) : script;
}
