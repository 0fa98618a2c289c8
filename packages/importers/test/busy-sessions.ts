// Long sessions, most of whose calls are alike. Now and then one has something that a sum of calls would hide.
import type { Draw, Files } from "./log-properties.ts";

const pick = <Item>(draw: Draw, ...items: Item[]): Item => items[draw(0, items.length - 1)];
const uuid = (n: number): string => `${String(n).padStart(8, "0")}-0000-7000-8000-000000000000`;

/** It begins shortly before midnight, or before DeepSeek's cheap hours, and sometimes pauses or goes back. */
function clockOf(draw: Draw): () => string {
  let time = pick(draw, Date.UTC(2026, 8, 10, 23, 50), Date.UTC(2025, 5, 10, 16, 20));
  return () => new Date((time += draw(0, 60) ? draw(1, 9000) : draw(-600_000, 2_000_000))).toISOString();
}

function written(lines: object[], draw: Draw): string {
  const text = lines.map((line) => JSON.stringify(line)).join(draw(0, 9) ? "\n" : "\r\n");
  return pick(draw, `${text}\n`, `${text}\n`, `${text}\n\n`, text, text.slice(0, -9));
}

const CLAUDE_MODELS = [
  "claude-opus-4-6",
  "claude-haiku-5-5",
  "deepseek-chat",
  "gemini-1.5-pro",
  "sonar",
  "house",
];

function claudeLines(sessionId: string, isSidechain: boolean, draw: Draw): object[] {
  const [now, lines, rarely] = [clockOf(draw), [] as object[], (odds = 40) => draw(0, odds) === 0];
  const prefix = `${sessionId}-${isSidechain}`;
  let [model, version, effort] = [pick(draw, ...CLAUDE_MODELS), "2.1.0", "high"];
  let [context, extras] = [pick(draw, 1000, 90_000, 120_000, 190_000), {}];
  const write = (fields: object): void =>
    void lines.push({
      ...{ parentUuid: null, isSidechain, cwd: "/home/dev/shop", sessionId, version, ...fields },
      ...{ uuid: `${prefix}-${lines.length}`, timestamp: rarely(900) ? undefined : now() },
    });
  for (let turn = 0, turns = draw(20, 90); turn < turns; turn++) {
    if (turn === 0 || rarely(9)) write({ type: "user", message: { role: "user", content: "Go on." } });
    if (rarely()) write({ type: "system", subtype: pick(draw, "compact_boundary", "turn_duration") });
    if (rarely()) model = pick(draw, ...CLAUDE_MODELS);
    if (rarely()) [version, effort] = [pick(draw, "2.1.0", "2.2.0"), pick(draw, "high", "low")];
    if (rarely())
      extras = pick(draw, {}, { speed: "fast" }, { inference_geo: "us" }, { service_tier: "batch" });
    const [cached, output] = [draw(0, 900), draw(5, 900)];
    const hour = pick(draw, 0, 0, cached, rarely(9) ? cached + 70 : 0);
    const pass = { input_tokens: 4, output_tokens: output };
    const once = rarely(9)
      ? pick<object>(
          draw,
          { server_tool_use: { web_search_requests: 2 } },
          { iterations: [pass, { ...pass, model: "claude-sonnet-4-5" }] },
          { output_tokens_details: { thinking_tokens: draw(0, 1200) } },
          { cost: 0.5 },
          { input_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0, output_tokens: 0 },
          { input_tokens: 900 },
        )
      : { iterations: [pass] };
    const more = rarely() ? pick<object>(draw, { costUSD: 0.25 }, { isApiErrorMessage: true }) : {};
    const id = rarely(2000) ? `msg_${prefix}_0` : `msg_${prefix}_${turn}`;
    const requestId = pick(draw, `req_${turn}`, undefined);
    for (let left = draw(0, 2); left >= 0; left--) {
      const usage = {
        ...{ input_tokens: 4, cache_read_input_tokens: context, cache_creation_input_tokens: cached },
        cache_creation: {
          ephemeral_5m_input_tokens: Math.max(0, cached - hour),
          ephemeral_1h_input_tokens: hour,
        },
        ...(left > 0 ? { output_tokens: pick(draw, 1, 3, output) } : { ...pass, ...extras, ...once }),
      };
      const stop_reason = left === 0 || rarely(9) ? "tool_use" : null;
      const message = { id, model: rarely(200) ? "<synthetic>" : model, content: [], stop_reason, usage };
      write({ type: "assistant", message, requestId, effort, ...more });
      if (left === 0 || rarely(3))
        write({ type: "user", message: { content: [{ tool_use_id: "t", type: "tool_result" }] } });
    }
    context += cached;
  }
  const modelUsage = { [model]: { inputTokens: 1e5, cacheReadInputTokens: 1e8, outputTokens: 1e6 } };
  if (!isSidechain && rarely(4)) write({ type: "cost-state", totalCostUSD: 900, modelUsage });
  return lines;
}

export function busyClaude(first: number, draw: Draw): Files {
  const files: Files = {};
  let lines: object[] = [];
  for (const id of [first, first + 1].map(uuid)) {
    const copied = draw(0, 7) ? [] : lines.slice(0, draw(1, 90)).map((line) => ({ ...line, sessionId: id }));
    lines = [...copied, ...claudeLines(id, false, draw)];
    files[`projects/shop/${id}.jsonl`] = written(lines, draw);
    if (draw(0, 2) === 0)
      files[`projects/shop/${id}/subagents/agent-a.jsonl`] = written(claudeLines(id, true, draw), draw);
  }
  return files;
}

const CODEX_MODELS = ["gpt-5", "gpt-5.4", "deepseek-chat", "grok-4.5", "house"];
const NO_TOKENS = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, reasoning_output_tokens: 0 };

function codexLines(id: string, draw: Draw): object[] {
  const [now, lines, rarely] = [clockOf(draw), [] as object[], (odds = 40) => draw(0, odds) === 0];
  const write = (type: string, payload: object): void => void lines.push({ timestamp: now(), type, payload });
  const say = (role: string): void => write("response_item", { type: "message", role, content: "Go on." });
  const [hasRecords, hasLimits, countsLast] = [rarely(2), !rarely(2), rarely(1)];
  let [context, tier] = [{ model: pick(draw, ...CODEX_MODELS), effort: "high" } as object, "default"];
  let [total, prompt] = [NO_TOKENS, pick(draw, 9000, 190_000, 260_000)];
  for (let turn = 0, turns = draw(20, 90); turn < turns; turn++) {
    if (turn === 0 || rarely(6)) {
      if (rarely(5)) tier = pick(draw, "default", "priority");
      if (rarely(5)) context = { model: pick(draw, ...CODEX_MODELS), effort: pick(draw, "high", "low") };
      if (rarely(9)) context = { ...context, service_tier: pick(draw, null, "flex") };
      write("event_msg", { type: "thread_settings_applied", thread_settings: { service_tier: tier } });
      write("turn_context", context);
      say("user");
    }
    const last = {
      ...{
        input_tokens: (prompt += draw(1, 900)),
        cached_input_tokens: rarely() ? prompt + 9 : draw(0, 9000),
      },
      ...{ output_tokens: draw(90, 900), reasoning_output_tokens: rarely() ? 999 : draw(0, 90) },
    };
    const [before, gap] = [rarely(90) ? NO_TOKENS : total, rarely(90) ? 500 : 0];
    total = Object.fromEntries(Object.entries(last).map(([key, n]) => [key, before[key] + n + gap])) as never;
    const limits = () => ({
      primary: { used_percent: draw(0, 990) / 10 + 0.25, window_minutes: 300 },
      secondary: rarely(200) ? null : { used_percent: draw(0, 99), window_minutes: 10_080 },
    });
    const count = (info: object | null): void =>
      write("event_msg", { type: "token_count", info, rate_limits: hasLimits ? limits() : null });
    const info = { total_token_usage: total, last_token_usage: rarely(90) ? null : last };
    const call_id = `call_${turn}`;
    if (rarely(9)) count(null);
    write("response_item", { type: "reasoning", summary: rarely(1) ? [{ text: "Hm." }] : [] });
    if (!rarely(9)) write("response_item", { type: "function_call", name: "shell", call_id });
    if (hasRecords && !rarely()) write("token_usage_record", { response_id: `${id}-${turn}`, usage: last });
    if (!countsLast) count(info);
    write("response_item", { type: "function_call_output", call_id, output: "Done." });
    if (rarely(9)) say("assistant");
    if (countsLast || rarely(3)) count(info);
    if (rarely()) write("compacted", {});
  }
  return lines;
}

export function busyCodex(first: number, draw: Draw): Files {
  const files: Files = {};
  let lines: object[] = [];
  for (const id of [first, first + 1].map(uuid)) {
    const parent = lines.length > 0 && draw(0, 1) ? uuid(first) : undefined;
    const isFork = parent && draw(0, 2) === 0;
    const payload = isFork ? { id, forked_from_id: parent } : { id, parent_thread_id: parent };
    lines = [...(isFork ? lines.slice(0, draw(1, 200)) : []), ...codexLines(id, draw)];
    const text = written([{ type: "session_meta", payload }, ...lines], draw);
    files[`sessions/2026/09/10/rollout-2026-09-10T10-00-00-${id}.jsonl`] = text;
  }
  return files;
}
