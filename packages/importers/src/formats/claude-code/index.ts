import { stemOf } from "../../bytes/files.ts";
import { isRecord } from "../../bytes/json.ts";
import { SUBAGENT } from "../../logs/entry.ts";
import { importerOf, type FamilyContext, type Glanced } from "../../logs/families.ts";
import { clutterIn, type Home } from "../../logs/neighbours.ts";
import { hasKeys } from "../../logs/records.ts";
import { familiesOf, glanceAt, type Glance } from "./families.ts";
import { KINDS, Line } from "./lines.ts";
import { Session } from "./session.ts";

const MARKS = [
  ["parentUuid", "isSidechain"],
  ["sessionId", "uuid", "type"],
  ["sessionId", "operation", "type"],
  ["leafUuid", "type"],
  ["messageId", "snapshot", "type"],
  ["session_id", "subtype", "type"],
  ["session_id", "parent_tool_use_id"],
  ["session_id", "total_cost_usd", "duration_api_ms"],
];

const HOME: Home = {
  log: /^((?:.*\/)?)projects\/[^/]+\/[\da-f-]{36}\.jsonl$/,
  name: /(^|\/)(\.claude|\.config\/claude)\/$/,
  logs: /^projects\/.*\.jsonl$/,
  own: /^(projects\/[^/]+\/([\da-f-]{36}|memory)|backups|cache|debug|file-history|ide|paste-cache|plans|plugins|session-env|shell-snapshots|skills|statsig|telemetry|todos)\/|^(\.[^/]*$|history\.jsonl$|settings\.)/,
};

async function sessionsIn(family: readonly Glanced<Glance>[], context: FamilyContext): Promise<Session[]> {
  const sessions = new Map<string, Session>();
  const recordsSoFar = (): number => [...sessions.values()].reduce((sum, { records }) => sum + records, 0);
  for (const { file } of family) {
    let session: Session | undefined;
    const before = recordsSoFar();
    await context.eachRecord(file, (value, place, check, merged) => {
      if (isRecord(value) && typeof value.type === "string" && !KINDS.has(value.type)) return;
      if (isRecord(value) && !("type" in value || "message" in value)) return;
      const line = check(Line, value, place);
      const id = line.sessionId || line.session_id || session?.id || stemOf(file.path) || "session";
      if (id !== session?.id) {
        session = sessions.get(id) ?? new Session(id, context);
        sessions.set(id, session);
      }
      session.add(line, merged);
    });
    if (!session) context.skip(file.path, "logs with no conversation");
    else if (recordsSoFar() === before) context.duplicate(file.path);
  }
  return [...sessions.values()];
}

/** Session transcripts, and the output of `claude --print`. A session is a run, with its subagents. */
export const claudeCode = importerOf<Glance>({
  name: "claude-code",
  title: "Claude Code logs",
  detect: (head) => hasKeys(head, ...MARKS),
  clutter: (files) => clutterIn(files, HOME),
  glanceAt,
  familiesOf,
  async *runsIn(family, context) {
    for (const session of await sessionsIn(family, context)) {
      const run = session.finish();
      if (!run) {
        if (session.hasCopies) context.duplicate(session.id);
        else context.skip(session.id, "sessions that never called a model");
        continue;
      }
      if (
        run.entries.some(({ member }) => member) &&
        run.entries.every(({ member, source }) => member || source === "system")
      ) {
        // Under the session's own id they would replace it in a dataset that has it.
        run.id = [session.id, SUBAGENT];
        context.warn(
          "The log of a Claude Code subagent came without its session's, and is a run of its own. Import the two together.",
        );
      }
      // Where logs were joined into one file, a session can turn up again, and must not replace itself.
      let earlier = 0;
      while (!context.claim(`session ${session.id} ${earlier}`)) earlier++;
      yield earlier ? { ...run, id: [...run.id, earlier] } : run;
    }
  },
});
