import { queryOne } from "@mileage/dataset";
import { InputError } from "@mileage/schema";
import { lowerEnvelope, stretchAt } from "../../estimators/envelope.ts";
import { tiesOf } from "../../estimators/lowest.ts";
import { readCoverage, type Coverage } from "../../scope/coverage.ts";
import type { Selection } from "../../scope/selection.ts";
import { unrankedAgents } from "../../scope/unranked.ts";
import { fieldDoubts } from "./doubts.ts";
import { costsOf, entrantOf, expectedCost, lineOf, type Entrant } from "./entrants.ts";
import { readField, type AgentBlocks, type Field } from "./field.ts";
import type { Judgement } from "./judgement.ts";
import { appliesTo } from "./payments.ts";
import type { Decision, Recommendation, Volume } from "./result.ts";

const DEFAULT_FAILURE_MINUTES = 30;
const EXAMPLE_VOLUME = { seats: 10, tasks_per_seat: 40 };

function volumeOf({ settings }: Selection): Volume {
  const { seats = EXAMPLE_VOLUME.seats, tasks_per_seat = EXAMPLE_VOLUME.tasks_per_seat } = settings;
  const assumed = (["seats", "tasks_per_seat"] as const).filter((key) => settings[key] === undefined);
  if (assumed.length > 0 && settings.max_monthly_usd !== undefined)
    throw new InputError("a monthly cap needs a volume: give both the seats and the tasks per seat.");
  return { seats, tasks_per_seat, assumed };
}

/** In whole cents, so that the figure shown gives the same answer when it is typed in. */
async function failurePrice(
  selection: Selection,
  field: Field,
): Promise<Pick<Decision, "failure_usd" | "failure_source">> {
  const { failure_usd, hourly_rate_usd } = selection.settings;
  if (failure_usd !== undefined) return { failure_usd, failure_source: "given" };
  const sql = `SELECT avg(usual) AS minutes FROM (
    SELECT avg(human_minutes) AS usual FROM ${field.runs("human_minutes")} GROUP BY task)`;
  const { minutes = null } = selection.profile.has("human_minutes")
    ? await queryOne<{ minutes: number | null }>(selection, sql)
    : {};
  return {
    failure_usd: Math.round(((minutes ?? DEFAULT_FAILURE_MINUTES) / 60) * hourly_rate_usd * 100) / 100,
    failure_source: minutes === null ? "default" : "human_minutes",
  };
}

interface JudgeOptions {
  /** Asks for the agents' times, even where the pick needs none. */
  timed?: boolean;
  /** Where the caller has read these already. */
  coverage?: readonly Coverage[];
  blocks?: AgentBlocks;
}

/** The one place where a pick is made. */
export async function judge(
  selection: Selection,
  { timed, coverage, blocks }: JudgeOptions = {},
): Promise<Judgement> {
  const { roster, settings } = selection;
  const load = volumeOf(selection);
  const servers = Object.values(settings.plans?.servers ?? {});
  const unranked = await unrankedAgents(selection);
  const uncosted: string[] = [];
  const enters = (agent: string, costed: boolean): boolean => {
    if (unranked.has(agent)) return false;
    const priced = costed || servers.some((server) => appliesTo(server, roster.row(agent)));
    if (!priced) uncosted.push(agent);
    return priced;
  };
  const field = await readField(
    selection,
    coverage ?? (await readCoverage(selection)),
    enters,
    timed || servers.length > 0 || !!settings.max_minutes,
    blocks,
  );
  const terms = { selection, field, load };
  const singles = field.agents.flatMap((cells) => {
    const one = entrantOf(
      { ...roster.named(cells.agent), kind: "single", members: [cells.agent] },
      cells,
      terms,
    );
    if (one.length === 0) uncosted.push(cells.agent);
    return one;
  });
  const combinable = singles.length > 1 && field.names;
  const policies = combinable ? await (await import("./policies.ts")).policiesOf(singles, terms) : [];

  const price = await failurePrice(selection, field);
  const costOf = (one: Entrant): number => expectedCost(lineOf(one, load), price.failure_usd);
  const all = [...singles, ...policies];
  const allowed = all.filter(({ ruled_out }) => !ruled_out);
  // An agent is no winner because all the others were left out.
  const unopposed = singles.length === 1 && uncosted.length + unranked.size > 0;
  const decidable =
    !selection.unfinished && !unopposed && allowed.some(({ pass_rate }) => pass_rate.value > 0);
  const stretches = decidable ? lowerEnvelope(allowed, (one) => lineOf(one, load)) : [];
  const pick = stretchAt(stretches, price.failure_usd)?.item ?? null;
  const place = (one: Entrant): number => (one === pick ? 0 : one.ruled_out ? 2 : 1);
  const entrants = all.toSorted((a, b) => place(a) - place(b) || costOf(a) - costOf(b));
  const rivals = pick ? entrants.filter((one) => place(one) === 1) : [];

  const contest = {
    tasks: field.tasks,
    failure_usd: price.failure_usd,
    stoppedEarly: selection.stoppedEarly,
  };
  const costs = (one: Entrant): Float64Array => costsOf(one, load, price.failure_usd);
  const ties = pick ? tiesOf(costs(pick), rivals.map(costs), contest) : [];
  const tied = rivals.filter((_, place) => ties[place]);
  const judgement = { ...terms, ...price, entrants, pick, rivals, tied, stretches, uncosted, unranked };
  return { ...judgement, doubts: fieldDoubts(judgement) };
}

export function recommendationOf({
  pick,
  rivals,
  tied,
  doubts,
  failure_usd,
  field,
}: Judgement): Recommendation {
  return {
    pick: pick?.identity.agent ?? null,
    sure: rivals.length > 0 && tied.length === 0 && !doubts.some(({ serious }) => serious),
    tied: tied.map(({ identity }) => identity.agent),
    failure_usd,
    tasks: field.tasks,
  };
}
