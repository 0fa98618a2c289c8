import { counted, dollars } from "@mileage/schema";
import { notesOf, type Note } from "../../answer.ts";
import { leftOutText } from "../../scope/left-out.ts";
import type { Selection } from "../../scope/selection.ts";
import { listed } from "../../wording.ts";
import { isRanked } from "./board.ts";
import type { AgentSummary } from "./result.ts";

/** A note counts the agents that it is about, where there are more than this. */
const MOST_NAMED = 4;

const usable = (agent: AgentSummary): number =>
  agent.runs - agent.infra_errors - agent.cancelled - agent.runs_in_progress;

function uncosted(agents: readonly AgentSummary[]): string | false {
  const partly = agents.filter((agent) => agent.costed_runs < usable(agent));
  return (
    partly.length > 0 &&
    agents.some((agent) => agent.costed_runs > 0) &&
    `Cost is unknown for runs of ${partly.length > MOST_NAMED ? counted(partly.length, "agent") : listed(partly.map((agent) => `${agent.label} (known for ${agent.costed_runs.toLocaleString("en-US")} of ${counted(usable(agent), "run")})`))}. Means are over the runs that have one.`
  );
}

function differentTasks(agents: readonly AgentSummary[], tasks: number): string | false {
  const judged = agents.filter((agent) => agent.pass_rate);
  const short = judged.filter((agent) => agent.tasks < tasks);
  if (judged.length < 2 || short.length === 0) return false;
  const counts = judged.map((agent) => agent.tasks);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)].map((n) => n.toLocaleString("en-US"));
  const ran =
    short.length > MOST_NAMED
      ? `each ran ${fewest === most ? most : `from ${fewest} to ${most}`}`
      : listed(short.map(({ label, tasks }) => `${label} ran ${tasks.toLocaleString("en-US")}`));
  return (
    `The agents ran different tasks, so their rates are not like for like: of ${counted(tasks, "task")}, ` +
    `${ran}. The order, tiers, frontier and cost comparisons take each pair on the tasks that both ran.`
  );
}

function isolated(agents: readonly AgentSummary[]): string | false {
  const apart = agents.filter(({ unranked }) => unranked === "few_shared_tasks").map(({ label }) => label);
  const [best] = agents.filter(isRanked);
  return (
    !!best &&
    apart.length > 0 &&
    `Not ranked, with too few tasks in common with ${best.label}: ${listed(apart)}.`
  );
}

export function summaryNotes(
  selection: Selection,
  agents: readonly AgentSummary[],
  tasks: number,
  weight: string | null,
): Note[] {
  const { hourly_rate_usd, intervention_minutes } = selection.settings;
  const shown = (metric: string): boolean => agents.some((agent) => agent[metric]);
  const loaded = `Loaded cost takes ${intervention_minutes} minute${intervention_minutes === 1 ? "" : "s"} for an intervention, at ${dollars(hourly_rate_usd)} an hour.`;
  const own = notesOf(
    ["different_tasks", differentTasks(agents, tasks)],
    ["unranked", isolated(agents)],
    ["left_out", leftOutText(agents, selection)],
    ["left_out", uncosted(agents)],
    ["assumption", ["loaded_cost_usd", "loaded_cost_per_success_usd"].some(shown) && loaded],
    ["assumption", shown("time_horizon_minutes") && !!weight && `The time horizon weighs runs by ${weight}.`],
  );
  return [...selection.notes(agents.map(({ agent }) => agent)), ...own];
}
