import { JsonScanner, Kind, Use } from "../scanner.ts";
import { Figures, isGiven, keep, slotOf, Sum, textAt } from "./parts.ts";
import type { Lines, Part, Thinned, Thinner } from "./parts.ts";

const { Value, Name, Variant, Time } = Use;

const scanner = new JsonScanner({
  type: Variant,
  subtype: Name,
  uuid: Name,
  timestamp: Time,
  sessionId: Variant,
  version: Variant,
  effort: Variant,
  isSidechain: Value,
  isApiErrorMessage: Value,
  costUSD: Value,
  message: {
    id: Name,
    model: Variant,
    stop_reason: Value,
    content: { tool_use_id: Value },
    usage: {
      input_tokens: Value,
      cache_read_input_tokens: Value,
      cache_creation_input_tokens: Value,
      cache_creation: { ephemeral_5m_input_tokens: Value, ephemeral_1h_input_tokens: Value },
      output_tokens: Value,
      output_tokens_details: { thinking_tokens: Value },
      service_tier: Variant,
      speed: Variant,
      inference_geo: Variant,
      iterations: {},
      server_tool_use: { web_search_requests: Value },
      cost: Value,
      cost_in_usd_ticks: Value,
    },
  },
});

const field = (path: string): number => scanner.field(path);
const inUsage = (...paths: string[]): string[] => paths.map((path) => `message.usage.${path}`);

const [TYPE, SUBTYPE, UUID, TIME] = [field("type"), field("subtype"), field("uuid"), field("timestamp")];
const [SESSION, VERSION, EFFORT] = [field("sessionId"), field("version"), field("effort")];
const [ID, MODEL, STOP] = [field("message.id"), field("message.model"), field("message.stop_reason")];
const [RESULT_OF, IS_ERROR] = [field("message.content.tool_use_id"), field("isApiErrorMessage")];
const ITERATIONS = field("message.usage.iterations");

const [INPUT, READ, WRITTEN, BRIEFLY, FOR_AN_HOUR, OUTPUT, THINKING] = [0, 1, 2, 3, 4, 5, 6];
const tokens = new Figures(
  scanner,
  inUsage(
    "input_tokens",
    "cache_read_input_tokens",
    "cache_creation_input_tokens",
    "cache_creation.ephemeral_5m_input_tokens",
    "cache_creation.ephemeral_1h_input_tokens",
    "output_tokens",
    "output_tokens_details.thinking_tokens",
  ),
);
const searches = new Figures(scanner, inUsage("server_tool_use.web_search_requests"));
const STATED_COSTS = ["costUSD", ...inUsage("cost", "cost_in_usd_ticks")].map(field);

const hash = (text: string): number => scanner.hashOf(text);
const [ASSISTANT, USER, SYSTEM, INIT] = [hash("assistant"), hash("user"), hash("system"), hash("init")];
const [RESULT, COST_STATE, SYNTHETIC] = [hash("result"), hash("cost-state"), hash("<synthetic>")];

/** Where its usual models begin to cost more. Calls that were merged across any other such size are read again. */
const tierOf = (prompt: number): number => (prompt > 200_000 ? 2 : prompt > 100_000 ? 1 : 0);

/** Whether the line's call costs what its tokens do, so that the sum of such calls costs what theirs do. */
function isOrdinary(): boolean {
  for (const stated of STATED_COSTS) if (isGiven(scanner, stated)) return false;
  return (
    tokens.at(INPUT) + tokens.at(OUTPUT) > 0 &&
    tokens.at(BRIEFLY) + tokens.at(FOR_AN_HOUR) <= tokens.at(WRITTEN) &&
    tokens.at(THINKING) <= tokens.at(OUTPUT) &&
    scanner.kinds[IS_ERROR] !== Kind.True &&
    textAt(scanner, MODEL) !== SYNTHETIC &&
    searches.read().at(0) === 0 &&
    (!isGiven(scanner, ITERATIONS) || (scanner.values[ITERATIONS] as number) <= 1)
  );
}

/** The reply that is being read, as its fullest line has it. */
class Reply implements Lines {
  id = NaN;
  at = NaN;
  start = NaN;
  end = NaN;
  line = NaN;
  layout = NaN;
  prompt = NaN;
  isFinal = false;
  readonly tokens = new Float64Array(tokens.paths.length);
}

/** Merges replies that are priced alike. A stretch is the lines from one reply's first to the next one's. */
class ClaudeCodeThinner implements Thinner {
  readonly #parts: Part[] = [];
  readonly #keys: number[] = [];
  /** False once a line's session could be told only from the lines before it. */
  #isThinned = true;
  readonly #sums = new Map<Sum, NonNullable<Part["merged"]>>();
  /** Those that a reply may join, by their layouts and tiers. */
  readonly #open = new Map<number, Sum>();
  #slot = NaN;
  #setup = NaN;
  #session = NaN;
  /** When the session's first reply here came. All up to that is kept, since it tells when the run began. */
  #began = NaN;
  readonly #stretch = { start: 0, line: 1 };
  #isKept = true;
  readonly #reply = new Reply();

  add(start: number, end: number, line: number): void {
    const type = textAt(scanner, TYPE);
    if (type !== ASSISTANT && type !== USER && type !== SYSTEM) {
      this.#isKept ||= Number.isNaN(type) || type === RESULT || type === COST_STATE;
      return;
    }
    const opens = type === ASSISTANT && textAt(scanner, ID) !== this.#reply.id;
    if (opens) this.#begin(start, line);
    const session = textAt(scanner, SESSION);
    if (session !== this.#session) this.#began = NaN;
    this.#session = session;
    this.#isThinned &&= !Number.isNaN(session);
    this.#isKept ||= !(textAt(scanner, TIME) >= this.#began) || textAt(scanner, SUBTYPE) === INIT;
    if (type === ASSISTANT) this.#addToReply(start, end, line, opens);
    else if (!isGiven(scanner, RESULT_OF)) this.#keys.push(textAt(scanner, UUID));
  }

  finish(size: number): Thinned {
    keep(this.#parts, this.#stretch, size);
    for (const [sum, { values }] of this.#sums) Object.assign(values, tokens.named(sum.tokens));
    return { parts: this.#isThinned ? this.#parts : null, keys: Float64Array.from(this.#keys) };
  }

  #begin(start: number, line: number): void {
    const reply = this.#reply;
    if (this.#isKept) keep(this.#parts, this.#stretch, start);
    else (this.#open.get(reply.layout) ?? this.#openSum()).add(reply.tokens, reply.prompt);
    this.#stretch.start = start;
    this.#stretch.line = line;
    this.#keys.push((reply.id = textAt(scanner, ID)));
    this.#isKept = Number.isNaN(reply.id);
    const slot = slotOf((reply.at = textAt(scanner, TIME)));
    // A run has the last version and effort that its log names.
    const setup = (textAt(scanner, VERSION) || 0) - (textAt(scanner, EFFORT) || 0);
    if (slot !== this.#slot || setup !== this.#setup) this.#open.clear();
    this.#slot = slot;
    this.#setup = setup;
  }

  #addToReply(start: number, end: number, line: number, opens: boolean): void {
    const reply = this.#reply;
    const prompt = tokens.read().at(INPUT) + tokens.at(READ) + tokens.at(WRITTEN);
    const gain = tokens.at(OUTPUT) - (reply.tokens[OUTPUT] as number);
    const isFinal = isGiven(scanner, STOP);
    const isSameCall = opens || (prompt === reply.prompt && !(isFinal && reply.isFinal && gain !== 0));
    if (!(prompt > 0 && isOrdinary() && isSameCall)) this.#isKept = true;
    else if (opens && Number.isNaN(this.#began)) this.#began = reply.at;
    if (!opens && gain < 0) return;
    reply.start = start;
    reply.end = end;
    reply.line = line;
    reply.layout = scanner.layout - tierOf(prompt);
    reply.prompt = prompt;
    reply.isFinal = isFinal;
    reply.tokens.set(tokens.values);
  }

  /** The reply's fullest line will stand for all that join it. */
  #openSum(): Sum {
    const { start, end, line, layout, at } = this.#reply;
    const sum = new Sum(tokens.paths.length);
    const merged = { values: { timestamp: new Date(at).toISOString() }, calls: sum.calls };
    this.#open.set(layout, sum);
    this.#sums.set(sum, merged);
    this.#parts.push({ start, end, line, merged });
    return sum;
  }
}

export const claudeCodeThinning = { scanner, start: (): Thinner => new ClaudeCodeThinner() };
