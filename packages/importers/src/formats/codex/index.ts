import type { Entry } from "../../logs/entry.ts";
import { importerOf, type FamilyContext } from "../../logs/families.ts";
import { callsIn, type LoggedRun } from "../../logs/logged-run.ts";
import { clutterIn, type Home } from "../../logs/neighbours.ts";
import { hasKeys } from "../../logs/records.ts";
import { Rollout } from "./rollout.ts";
import { familiesOf, glanceAt, threadsOf, type Glance, type Thread } from "./threads.ts";

const KIND = /"type"\s*:\s*"(session_meta|turn_context|response_item|event_msg)"/;

const HOME: Home = {
  log: /^((?:.*\/)?)(?:sessions\/\d{4}\/\d\d\/\d\d|archived_sessions)\/rollout-[^/]+$/,
  name: /(^|\/)\.codex\/$/,
  logs: /^(archived_)?sessions\//,
  own: /^(cache|log|memories|plugins|shell_snapshots|skills|tmp|vendor_imports|worktrees)\/|^(\.[^/]*$|\.tmp\/|[^/]*\.sqlite|(auth\.json|config\.toml|(history|session_index)\.jsonl)$)/,
};

async function runOf(
  { meta, files }: Thread,
  counted: { own: Set<string>; inherited: Set<string> },
  context: FamilyContext,
): Promise<LoggedRun> {
  const parts: Entry[][] = [];
  let facts: Rollout["facts"] | undefined;
  let before: Rollout | undefined;
  for (const { file, glance } of files) {
    const continues = meta.continues || files.length > 1;
    const rollout = new Rollout({ ...counted, continues }, glance.partFrom ? before : undefined);
    before = rollout;
    await context.eachRecord(file, (value, place, check, merged) => rollout.add(value, place, check, merged));
    const entries = rollout.finish();
    if (parts.length === 0 || entries.some(({ call }) => call)) parts.push(entries);
    else context.duplicate(file.path);
    facts ??= rollout.facts;
  }
  return {
    id: [meta.id],
    agent: { harness: "codex", version: meta.cli_version, provider: meta.model_provider },
    task: { task: meta.id },
    run: { effort: facts?.effort, parent_session: meta.parent },
    entries: parts.sort((a, b) => (a[0]?.at ?? 0) - (b[0]?.at ?? 0)).flat(),
    cwd: meta.cwd ?? facts?.cwd,
  };
}

/** Gives a call with no model that of the call before it, the next one's, or the parent's. Returns the last. */
function fillModels(
  { entries }: LoggedRun,
  parents: string | undefined,
  { warn }: FamilyContext,
): string | undefined {
  const calls = callsIn(entries);
  let model = calls.find((call) => call.model)?.model ?? parents;
  for (const call of calls) {
    if (model && !call.model)
      warn(
        "Some Codex calls name no model. They are given that of the rest of their session, or its parent's.",
      );
    model = call.model ||= model;
  }
  return model;
}

/** Rollout files. A session is a run, and so is each fork and subagent, with its own spend alone. */
export const codex = importerOf<Glance>({
  name: "codex",
  title: "Codex logs",
  detect: (head) =>
    (hasKeys(head, ["type", "payload"]) && KIND.test(head.text)) ||
    (hasKeys(head, ["id", "timestamp", "instructions"]) && head.text.includes('"record_type"')),
  clutter: (files) => clutterIn(files, HOME),
  glanceAt,
  familiesOf: async (files) => familiesOf(files),
  async *runsIn(family, context) {
    const threads = threadsOf(family);
    const present = new Set(threads.map(({ meta }) => meta.id));
    const counted = new Map(threads.map(({ meta }) => [meta.parent, new Set<string>()]));
    const models = new Map<string | null, string | undefined>();
    for (const thread of threads) {
      const { id, parent, copies } = thread.meta;
      const own = counted.get(id) ?? new Set<string>();
      const inherited = counted.get(parent) ?? new Set<string>();
      const run = await runOf(thread, { own, inherited }, context);
      models.set(id, fillModels(run, models.get(parent), context));
      if (copies && !present.has(copies)) {
        // What its forks share is then counted in the first of them.
        for (const key of own) inherited.add(key);
        context.warn(
          "A Codex fork came without the session that it was forked from, so its run may include that session's tokens. Import the two together.",
        );
      }
      if (run.entries.some(({ source }) => source === "agent")) yield run;
      else if (own.size > 0) context.duplicate(id);
      else context.skip(id, "sessions that never called a model");
    }
  },
});
