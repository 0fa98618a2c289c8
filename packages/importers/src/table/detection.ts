import { baseName } from "../bytes/files.ts";
import type { Head } from "../importer.ts";
import { INSPECT_INDEX } from "../unknown-files.ts";
import { sniff } from "./delimited.ts";
import { mayNameVerdict, namesField } from "./fields.ts";
import { tableKind } from "./open.ts";

const FIRST_LINES = 5;
/** Prose and source code can have a line with commas and the word "task". A file that the user names may have any name. */
const MAY_BE_DELIMITED =
  /\.([cpt]sv|tab|txt|dat|data|out|xlsx?|jsonl?)\b|(^[^.]*|\.[^a-z.]\w*)(\.gz|\.zst)?$/i;

export const couldBeTable = (head: Head): boolean => tableKind(head) !== null;

const keysIn = (text: string): string[] =>
  [...text.matchAll(/"([^"\\]{1,40})"\s*:/g)].map(([, key]) => key ?? "");

const isResultKey = (key: string): boolean =>
  namesField(key, "passed", "score") || /^(status|tests_outcomes)$/.test(key);

/** Whether a JSON file has a key that may hold a verdict, or that the user mapped, whatever names its task. */
export const mentionsVerdict = (head: Head, mapped: readonly string[] = []): boolean =>
  tableKind(head) === "json" &&
  keysIn(head.text).some((key) => isResultKey(key) || mayNameVerdict(key) || mapped.includes(key));

/** Whether JSON begins with a map whose keys are like `task|rep|agent`. */
export const hasCompoundKeys = ({ text }: Head): boolean =>
  /^\s*\{(\s*"\w+"\s*:\s*\{)?\s*"[^"|]+(\|[^"|]+)+"\s*:/.test(text);

/** JSON that only mentions tasks and verdicts is perhaps a table: it may as well be a summary, or some settings. */
export function looksLikeTable(head: Head): "surely" | "perhaps" | null {
  const kind = tableKind(head);
  if (kind === null || kind === "xlsx" || kind === "parquet") return kind && "surely";
  if (kind === "delimited") {
    const cells = MAY_BE_DELIMITED.test(baseName(head.path)) ? (sniff(head.text).header?.cells ?? []) : [];
    return cells.length > 1 && cells.some((cell) => namesField(String(cell), "task")) ? "surely" : null;
  }
  if (INSPECT_INDEX.test(head.text)) return null;
  const has = (keys: string[], field: string): boolean => keys.some((key) => namesField(key, field));
  // A journal may begin with its settings, or with other events.
  const records =
    kind === "jsonl"
      ? head.text.trimStart().split("\n", FIRST_LINES).map(keysIn)
      : [keysIn(/^\s*(?:\{\s*"\w+"\s*:\s*)?\[\s*\{[^}]*/.exec(head.text)?.[0] ?? "")];
  const isRun = (keys: string[], index: number): boolean =>
    has(keys, "task") && has(keys, "agent") && (index === 0 || has(keys, "passed"));
  if (records.some(isRun)) return "surely";
  // One run's record, records that name no agent, or records under other keys.
  const all = kind === "jsonl" ? records.flat() : keysIn(head.text);
  const isKeyedById = /^\s*\{\s*"[^"]*(\d|__)[^"]*"\s*:\s*\{/.test(head.text) && has(all, "passed");
  return isKeyedById || hasCompoundKeys(head) || (has(all, "task") && all.some(isResultKey))
    ? "perhaps"
    : null;
}
