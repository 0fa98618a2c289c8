import { shellKind, unwrapShell, type ToolKind } from "./shell-kind.ts";

/** Tools' names in lower case, without separators. */
const named = (names: string): RegExp => new RegExp(`^(${names.split(/\s+/).join("|")})$`);

const SHELLS = named(`bash sh shell exec execute execcommand shellcommand localshell runshellcommand
  executebash bashcommand bashsession executecommand runcommand runterminalcmd runinterminal terminal`);
const READERS = named(`read readfile readmanyfiles view viewfile viewimage open openfile notebookread glob
  grep grepfiles grepsearch ls list listdir listdirectory listfiles find findfile search searchfile
  searchfiles searchdir searchfilecontent codebasesearch codesearch filesearch lsp fetch webfetch websearch
  googlewebsearch`);
const WRITERS = named(`edit multiedit write writefile writetofile editfile create createfile delete deletefile
  move replace replaceinfile strreplace searchreplace insert notebookedit applypatch applydiff patch filechange`);
/** One tool that views or changes a file, as its `command` says. */
const EDITORS = named("strreplaceeditor strreplacebasededittool texteditor fileeditor");

const COMMAND_KEYS = ["command", "cmd", "keystrokes", "input"];
const PATH_KEYS = [
  "file_path",
  "filePath",
  "path",
  "absolute_path",
  "notebook_path",
  "dir_path",
  "target_file",
];
const SUBJECT_KEYS = ["pattern", "query", ...PATH_KEYS, "url", "title", "description", ...COMMAND_KEYS];

function fieldsOf(given: unknown): Record<string, unknown> {
  if (typeof given === "object" && given !== null) return given as Record<string, unknown>;
  if (typeof given !== "string") return {};
  try {
    return given.startsWith("{") ? fieldsOf(JSON.parse(given)) : { command: given };
  } catch {
    return { command: given };
  }
}

const bare = (tool: string): string =>
  (/[._-]/.test(tool) ? tool.replace(/^.*(__|\.)|[_-]/gs, "") : tool).toLowerCase();

/** Codex's `exec` tool runs JavaScript, in which the commands are arguments of `tools.exec_command`. */
function commandsInCode(code: string): string {
  if (code.includes("tools.apply_patch(")) return "apply_patch";
  const literals = code.matchAll(/\bcmd"?: ?(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`)/g);
  const unescaped = (text: string): string =>
    text.replace(/\\(.)/g, (_, next: string) => (next === "n" ? "\n" : next));
  return [...literals]
    .map(([, double, single, template]) => unescaped(double ?? single ?? template ?? ""))
    .join("\n");
}

function scriptOf(command: unknown): string {
  if (typeof command === "string" && /\bawait tools\.\w+\(/.test(command)) return commandsInCode(command);
  if (!Array.isArray(command)) return typeof command === "string" ? unwrapShell(command) : "";
  const words = command.filter((word) => typeof word === "string");
  return words.length === 3 && /^-l?c$/.test(words[1] ?? "") ? (words[2] ?? "") : words.join(" ");
}

/** The whole command, where the tool is a shell. */
export function shellCommandOf(tool: string, given: unknown): string | null {
  if (!SHELLS.test(bare(tool))) return null;
  const fields = fieldsOf(given);
  return scriptOf(COMMAND_KEYS.map((key) => fields[key]).find((value) => value != null));
}

const isPatch = (value: unknown): value is string =>
  typeof value === "string" && value.startsWith("*** Begin Patch");

function subjectOf(fields: Record<string, unknown>): string {
  const patch = Object.values(fields).find(isPatch);
  if (patch) {
    return [...patch.matchAll(/^\*\*\* \w+ File: (.*)$/gm)].map(([, path]) => path).join(", ");
  }
  return SUBJECT_KEYS.map((key) => fields[key]).find((value) => typeof value === "string") ?? "";
}

/** What a call to any common agent's tool does, and to what. A tool that is none of the others is `shell`. */
export function describeCall(tool: string, given: unknown): { kind: ToolKind; subject: string } {
  const command = shellCommandOf(tool, given);
  if (command !== null) return { kind: shellKind(command), subject: command };
  const name = bare(tool);
  const fields = fieldsOf(given);
  const subject = subjectOf(fields);
  if (EDITORS.test(name)) return { kind: fields.command === "view" ? "read" : "edit", subject };
  if (READERS.test(name)) return { kind: "read", subject };
  if (WRITERS.test(name)) return { kind: "edit", subject };
  return { kind: name === "runtests" ? "test" : "shell", subject };
}

/** The files and folders that a tool's arguments name. */
export function pathsOf(given: unknown): string[] {
  const fields = fieldsOf(given);
  return PATH_KEYS.map((key) => fields[key]).filter((value) => typeof value === "string");
}
