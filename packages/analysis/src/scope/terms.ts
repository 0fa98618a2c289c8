import { literal, type Dataset } from "@mileage/dataset";
import { UNCOUNTED_STOPS } from "@mileage/schema";

export const UNCOUNTED = `stop IN (${UNCOUNTED_STOPS.map(literal).join(", ")})`;

/** A run's stop where that leaves it out of rates and means, and otherwise null. */
export const LEFT_OUT = `CASE WHEN ${UNCOUNTED} THEN stop END`;

export const COUNTED = `(${LEFT_OUT}) IS NULL`;

/** The runs behind a pass rate. */
export const JUDGED = `passed IS NOT NULL AND ${COUNTED}`;

/** Until a run ends it stands as cancelled, and nothing has been recorded of its changes. */
const UNENDED = `stop = 'cancelled' AND files_changed IS NULL AND tool_calls IS NULL AND error IS NULL
  AND run_id IN (SELECT arg_max(run_id, started_at) FROM runs GROUP BY agent, task, attempt)`;

/** SQL for whether a run is in progress. With no writer, one that never ended was cut off, and stays cancelled. */
export const runningIn = ({ writing }: Pick<Dataset, "writing">): string =>
  writing ? `coalesce(${UNENDED}, false)` : "false";

export const TOKENS_KNOWN = "(input_tokens IS NOT NULL OR output_tokens IS NOT NULL)";

const PROMPT = "coalesce(input_tokens, 0) + coalesce(cache_read_tokens, 0) + coalesce(cache_write_tokens, 0)";

export const PROMPT_TOKENS = `CASE WHEN input_tokens IS NOT NULL THEN ${PROMPT} END`;

export const ALL_TOKENS = `CASE WHEN ${TOKENS_KNOWN} THEN ${PROMPT} + coalesce(output_tokens, 0) END`;

/** Each check's last result in each run. */
export const LAST_CHECKS = `(FROM checks QUALIFY row_number() OVER (
  PARTITION BY run_id, stage, check_id ORDER BY round DESC NULLS LAST) = 1)`;

/** In UTC. */
export const DAY = "strftime(started_at, '%Y-%m-%d')";
