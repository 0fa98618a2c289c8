import { decodeText, InputError, validate } from "@mileage/schema";
import { bytesUpTo, headOf, stemOf } from "../../bytes/files.ts";
import { isRecord, parseJson, readJson } from "../../bytes/json.ts";
import { linesOf, type TextLine } from "../../bytes/text.ts";
import type { InputFile } from "../../importer.ts";
import type { Glanced } from "../../logs/families.ts";
import { Meta } from "./lines.ts";

const SHORT_HEAD_BYTES = 4096;
const LONGEST_OPENING = 1e6;
const NEWLINE = 10;

/** What a file's first line says. */
export interface Glance extends Pick<Meta, "id" | "cwd" | "cli_version" | "model_provider"> {
  parent: string | null;
  /** The session with whose lines the file begins. */
  copies: string | null;
  /** Whether its running total may go on from one in another file. */
  continues: boolean;
  /** For a later part of a log that was cut up, which lacks the line that opens a session: when it begins. */
  partFrom?: string;
}

/** A session and its files. One can lie both among the sessions and in the archive. */
export interface Thread {
  meta: Glance;
  files: Glanced<Glance>[];
}

/** Thousands of files are glanced at, so one that begins as Codex writes it is not decoded past its first line. */
async function firstLine(file: InputFile): Promise<Pick<TextLine, "text" | "number"> | undefined> {
  const text = decodeText(await bytesUpTo(file, NEWLINE, LONGEST_OPENING));
  if (text.startsWith('{"') && text.endsWith("}") && !text.includes("\r")) return { text, number: 1 };
  for await (const [first] of linesOf(file)) if (first) return first;
  return undefined;
}

async function firstRecord(file: InputFile): Promise<unknown> {
  if (/^\s*\[/.test((await headOf(file, SHORT_HEAD_BYTES)).text)) return [await readJson(file)].flat()[0];
  const first = await firstLine(file);
  try {
    return first ? parseJson(first.text, { file: file.path, line: first.number }) : null;
  } catch (error) {
    // Reading the file whole will say what is wrong with the line.
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** A fork holds its parent's `session_meta` too. The first is the file's own. */
function metaOf(first: unknown, file: InputFile): Meta | null {
  const place = { file: file.path, line: 1 };
  if (isRecord(first) && first.type === "session_meta") return validate(Meta, first.payload, place);
  if (isRecord(first) && !first.type && first.id) return validate(Meta, first, place);
  return null;
}

export async function glanceAt(file: InputFile): Promise<Glance> {
  const first = await firstRecord(file);
  const meta = metaOf(first, file);
  if (!meta) {
    const id = stemOf(file.path).replace(/^rollout-[\dT-]{20}(?=.)/, "") || "session";
    const partFrom = isRecord(first) && typeof first.timestamp === "string" ? first.timestamp : "~";
    return { id, partFrom, parent: null, copies: null, continues: true };
  }
  const { id, cwd, cli_version, model_provider, forked_from_id, history_base, source } = meta;
  const parent =
    forked_from_id || meta.parent_thread_id || source?.subagent.thread_spawn.parent_thread_id || null;
  const copies = (!history_base && forked_from_id) || null;
  return { id, cwd, cli_version, model_provider, parent, copies, continues: Boolean(parent || history_base) };
}

/** A family is a session with all its forks and subagents, whether or not its own file is there. */
export function familiesOf(files: readonly Glanced<Glance>[]): Glanced<Glance>[][] {
  const parents = new Map(
    files.flatMap(({ glance: { id, parent } }) => (parent ? [[id, parent] as const] : [])),
  );
  const families = new Map<string, Glanced<Glance>[]>();
  for (const glanced of files) {
    const line = new Set<string>();
    let id = glanced.glance.id;
    for (; parents.has(id) && !line.has(id); id = parents.get(id) ?? id) line.add(id);
    // Sessions that name each other as parents have no first one.
    const root = line.has(id) ? "" : id;
    if (!families.get(root)?.push(glanced)) families.set(root, [glanced]);
  }
  return [...families].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, family]) => family);
}

/** The fullest copy first, and then any later parts in their order. */
function byPlace(a: Glanced<Glance>, b: Glanced<Glance>): number {
  const [first = "", second = ""] = [a.glance.partFrom, b.glance.partFrom];
  return first === second ? (b.file.size ?? 0) - (a.file.size ?? 0) : first < second ? -1 : 1;
}

/** The sessions of a family, each after the one that it came from. */
export function threadsOf(family: readonly Glanced<Glance>[]): Thread[] {
  const threads = new Map<string, Thread>();
  for (const glanced of family.toSorted(byPlace)) {
    const meta = glanced.glance;
    if (!threads.get(meta.id)?.files.push(glanced)) threads.set(meta.id, { meta, files: [glanced] });
  }
  const ordered = new Set<Thread>();
  for (const id of [...threads.keys()].sort()) {
    const line = new Set<Thread>();
    let thread = threads.get(id);
    for (
      ;
      thread && !ordered.has(thread) && !line.has(thread);
      thread = threads.get(thread.meta.parent ?? "")
    )
      line.add(thread);
    for (const ancestor of [...line].reverse()) ordered.add(ancestor);
  }
  return [...ordered];
}
