import { execFile } from "node:child_process";
import {
  appendFileSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { built } from "@mileage/host";
import { installCcusage } from "@mileage/testing";
import { writeRollouts } from "./logs/rollouts.ts";
import { writeSessions } from "./logs/sessions.ts";
import { timeInTurn, type Measure } from "./measure.ts";

const MEGABYTES = Number(process.env.MILEAGE_BENCH_LOG_MB ?? 1000);
const MEMORY_GOAL_MB = 500;
const REPEATS = 5;
const TOOLS = [
  { cli: "claude", title: "Claude Code", write: writeSessions },
  { cli: "codex", title: "Codex", write: writeRollouts },
] as const;

type Peer = Awaited<ReturnType<typeof installCcusage>>;

/** Makes a Node process say, as it ends, the most memory that it held, in kilobytes. */
const PEAK_HOOK = `process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))`;

/** Takes the last lines off a session of about twice the mean size. What it returns writes some of them back. */
function growing(logs: string): () => void {
  const files = readdirSync(logs, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => ({ file: join(logs, name), size: statSync(join(logs, name)).size }))
    .sort((a, b) => a.size - b.size);
  const { file = "" } =
    files.find(({ size }) => size > (2e6 * MEGABYTES) / files.length) ?? files.at(-1) ?? {};
  const lines = readFileSync(file, "utf8").split(/(?<=\n)/);
  const held = lines.splice(-10 * REPEATS);
  truncateSync(file, Buffer.byteLength(lines.join("")));
  return () => appendFileSync(file, held.splice(0, 10).join(""));
}

async function measure(
  { cli, title, write }: (typeof TOOLS)[number],
  home: string,
  ccusage: Peer,
): Promise<Measure[]> {
  const { output_tokens } = write(home, MEGABYTES * 1e6);
  const [logs, out] = [join(home, `.${cli}`), join(home, "out")];
  // Both tools get the same bare environment.
  const node = (...args: string[]): Promise<{ stdout: string; stderr: string }> =>
    promisify(execFile)(process.execPath, args, { env: { HOME: home }, maxBuffer: 1e8 });
  const [program, grow] = [built("cli.mjs"), growing(logs)];
  let [tokens, peak] = [0, 0];
  const usage = async (): Promise<void> => {
    const { stdout } = await node(program, "usage", logs, "--json");
    ({ tokens } = (JSON.parse(stdout) as { total: { tokens: number } }).total);
  };
  const ms = await timeInTurn(
    {
      cold: () => (rmSync(join(home, ".cache"), { recursive: true, force: true }), usage()),
      warm: () => (grow(), usage()),
      peer: () => ccusage(home, cli),
    },
    REPEATS,
  );
  const hook = `--import=data:text/javascript,${encodeURIComponent(PEAK_HOOK)}`;
  const importing = async (): Promise<void> => {
    const { stderr } = await node(hook, program, "import", logs, "--out", out);
    peak = Math.max(peak, (Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024) / 1e6);
  };
  const clearing = async (): Promise<void> => rmSync(out, { recursive: true, force: true });
  const imported = await timeInTurn({ clearing, ours: importing, peer: () => ccusage(home, cli) }, REPEATS);

  const query = `SELECT sum(output_tokens) AS output, sum(input_tokens + cache_read_tokens + cache_write_tokens + output_tokens) AS tokens FROM runs`;
  const [stored] = JSON.parse((await node(program, "sql", out, query, "--json")).stdout) as Record<
    string,
    number
  >[];
  const theirs = (await ccusage(home, cli)).outputTokens;
  if (stored?.output !== output_tokens || theirs !== output_tokens || stored.tokens !== tokens) {
    const found = `The import has ${stored?.output} of ${stored?.tokens}, usage ${tokens} in all, and ccusage ${theirs}.`;
    throw new Error(`The logs hold ${output_tokens} output tokens. ${found}`);
  }

  const timed = (name: string, ours: number, peer: number, atMost: number): Measure => ({
    name,
    unit: "s",
    ours: ours / 1000,
    baseline: { name: "ccusage's daily totals", value: peer / 1000 },
    goal: { atMost },
  });
  const limit = { name: "the limit", value: MEMORY_GOAL_MB };
  return [
    timed(`usage, ${MEGABYTES} MB of ${title} logs, nothing cached`, ms.cold, ms.peer, 1),
    timed("The same after one session has grown", ms.warm, ms.peer, 0.5),
    timed("Importing them, with steps and transcripts", imported.ours, imported.peer, 4),
    { name: "That import's peak memory", unit: "MB", ours: peak, baseline: limit, goal: { atMost: 1 } },
  ];
}

export default async function logs(): Promise<Measure[]> {
  const folder = mkdtempSync(join(tmpdir(), "mileage-logs-"));
  try {
    const ccusage = await installCcusage(join(folder, "peer"));
    const measures: Measure[] = [];
    for (const tool of TOOLS) {
      measures.push(...(await measure(tool, join(folder, tool.cli), ccusage)));
      rmSync(join(folder, tool.cli), { recursive: true });
    }
    return measures;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
