import {
  compactionAt,
  joined,
  SUBAGENT,
  type Entry,
  type MergedCalls,
  type ToolUse,
} from "../../logs/entry.ts";
import type { FamilyContext } from "../../logs/families.ts";
import { textIn, timeOf } from "../../logs/fields.ts";
import { LatestOnly } from "../../logs/latest-only.ts";
import { callsIn, type LoggedRun } from "../../logs/logged-run.ts";
import { outputIn } from "../../logs/verbatim.ts";
import { endingOf, wholeTotal } from "./accounts.ts";
import type { Account, Assistant, Block, Line, User } from "./lines.ts";
import { callOf, continues, copyKeyOf, extend, idOf, type Reply } from "./replies.ts";

/** What the CLI itself writes in the user's name. */
const NOTICE = /^(<(local-command-|bash-std|task-notification|system-reminder)|\[Request interrupted)/;

const blocksOf = (content: Block[] | string | null | undefined): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

const memberOf = (line: Line): string | undefined =>
  line.isSidechain || line.parent_tool_use_id ? SUBAGENT : undefined;

type ById<Value> = Map<string, Value> | LatestOnly<Value>;

/** One session, gathered from its lines in any number of files. */
export class Session {
  readonly id: string;
  /** Whether some of its lines were another session's. */
  hasCopies = false;
  readonly #claims: (key: string) => boolean;
  readonly #keepsOutput: boolean;
  readonly #entries: Entry[] = [];
  /** By uuid, each with the reply that it is a part of. */
  readonly #lines: ById<Reply | null>;
  /** By id, the latest last. One that another session has is kept apart from the entries. */
  readonly #replies: ById<Reply[]>;
  /** Its own replies that a later line may still add to. */
  readonly #open: Reply[] = [];
  #own = 0;
  readonly #forgets: boolean;
  readonly #tools = new Map<string, { tool: ToolUse; entry: Entry }>();
  /** By their content, since a result need not have an id. */
  readonly #accounts = new Map<string, Account>();
  #invocations = 0;
  readonly #facts: Partial<Record<"cwd" | "version" | "effort", string | null>> = {};

  constructor(id: string, { claim, options, forgets = false }: FamilyContext) {
    this.id = id;
    this.#claims = claim;
    this.#keepsOutput = options.transcripts !== false;
    this.#forgets = forgets;
    this.#lines = forgets ? new LatestOnly() : new Map();
    this.#replies = forgets ? new LatestOnly() : new Map();
  }

  add(line: Line, merged?: MergedCalls): void {
    const facts = this.#facts;
    facts.cwd ||= line.cwd;
    facts.version = line.version || facts.version;
    if (line.type === "assistant") return this.#addReply(line, merged);
    if (line.type !== "user" && line.type !== "system")
      return void this.#accounts.set(JSON.stringify(line), line);
    if (line.uuid && this.#lines.get(line.uuid) !== undefined) return;
    if (line.uuid) this.#lines.set(line.uuid, null);
    if (line.type === "user") this.#addUser(line);
    else if (line.subtype === "init") {
      facts.version = line.claude_code_version || facts.version;
      this.#invocations++;
    } else if (line.subtype === "compact_boundary" && this.#claimLine(line))
      this.#entries.push({ ...compactionAt(timeOf(line.timestamp)), member: memberOf(line) });
  }

  /** How many distinct things it has been told. */
  get records(): number {
    return this.#lines.size + this.#entries.length + this.#accounts.size;
  }

  /** Null for a session that made no call of its own. */
  finish(): LoggedRun | null {
    this.#settle();
    const accounts = [...this.#accounts.values()];
    const entries = this.#entries;
    if (entries.every(({ at }) => at != null)) entries.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
    const isCounted = accounts.length > 0 && this.#ownsItsCount(accounts);
    const total = isCounted ? wholeTotal(accounts, callsIn(entries), this.#invocations) : undefined;
    if (this.#own === 0 && !total) return null;
    const { cwd, version, effort } = this.#facts;
    return {
      id: [this.id],
      agent: { harness: "claude-code", version },
      task: { task: this.id },
      run: { ...endingOf(accounts), cost_usd: total?.cost_usd, effort },
      entries,
      totals: total?.totals,
      cwd,
    };
  }

  #settle(): void {
    for (let reply = this.#open.pop(); reply; reply = this.#open.pop()) reply.entry.call = callOf(reply);
  }

  /** A count that began in another session holds that session's spend too. */
  #ownsItsCount(accounts: readonly Account[]): boolean {
    const starts = new Set(accounts.flatMap(({ startTime }) => startTime ?? []));
    for (const start of starts) this.#claim(`count from ${start}`);
    return !this.hasCopies;
  }

  #claim(key: string): boolean {
    if (this.#claims(key)) return true;
    this.hasCopies = true;
    return false;
  }

  #claimLine({ uuid, timestamp }: Line): boolean {
    return !uuid || this.#claim(`${uuid} ${timestamp}`);
  }

  #addReply(line: Assistant, merged: MergedCalls | undefined): void {
    const { uuid, message } = line;
    const known = uuid ? this.#lines.get(uuid) : undefined;
    if (known) extend(known, line);
    if (known !== undefined) return;
    const at = timeOf(line.timestamp);
    const reply = message.model === "<synthetic>" || line.isApiErrorMessage ? null : this.#replyOf(line, at);
    if (uuid) this.#lines.set(uuid, reply);
    if (!reply) return void this.#entries.push({ source: "system", at, text: textIn(message.content) });
    if (typeof line.effort === "string" && !line.isSidechain) this.#facts.effort = line.effort;
    extend(reply, line);
    reply.merged = merged;
    reply.entry.until = at;
    if (message.content) for (const block of blocksOf(message.content)) this.#addBlock(reply.entry, block);
  }

  #replyOf(line: Assistant, at: number | null): Reply {
    const id = idOf(line);
    const namesakes = id ? this.#replies.get(id) : undefined;
    const latest = namesakes?.at(-1);
    if (latest && continues(latest, line)) return latest;
    const begun = namesakes?.findLast((reply) => continues(reply, line));
    if (begun) return begun;
    const reply: Reply = {
      entry: { source: "agent", at, member: memberOf(line) },
      fullest: line,
      merged: undefined,
    };
    if (namesakes) namesakes.push(reply);
    else this.#replies.set(id, [reply]);
    if (!this.#claim(copyKeyOf(line, `${this.id} ${this.#own}`))) return reply;
    if (this.#forgets && !namesakes) this.#settle();
    this.#open.push(reply);
    this.#own++;
    this.#entries.push(reply.entry);
    return reply;
  }

  #addBlock(entry: Entry, { text, thinking, id, name, input }: Block): void {
    if (text && text !== entry.text) entry.text = joined(entry.text, text);
    if (thinking && thinking !== entry.reasoning) entry.reasoning = joined(entry.reasoning, thinking);
    if (!id || !name || this.#tools.get(id)?.entry === entry) return;
    const tool: ToolUse = { id, name, input, output: undefined, failed: undefined };
    (entry.tools ??= []).push(tool);
    this.#tools.set(id, { tool, entry });
  }

  #addUser(line: User): void {
    const at = timeOf(line.timestamp);
    const blocks = blocksOf(line.message.content);
    const results = blocks.filter(({ tool_use_id }) => tool_use_id);
    for (const { tool_use_id, content, is_error } of results) {
      const asked = this.#tools.get(tool_use_id ?? "");
      if (!asked) continue;
      asked.tool.failed = is_error === true;
      if (this.#keepsOutput) asked.tool.output = outputIn(content);
      asked.entry.until = at;
    }
    if (results.length > 0 || !this.#claimLine(line)) return;
    const text = textIn(blocks);
    const isNotice = line.isMeta || line.isSynthetic || line.isCompactSummary || NOTICE.test(text);
    const [member, wakes] = [memberOf(line), !line.isCompactSummary];
    this.#entries.push({ source: isNotice ? "system" : "user", at, text, member, wakes });
  }
}
