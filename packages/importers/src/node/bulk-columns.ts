import { identifier, literal } from "@mileage/dataset";
import { FIELD_WORDS } from "../table/mapping.ts";
import { NO, YES } from "../table/words.ts";
import type { PlainColumn } from "./plain-table.ts";

const FAIL = "error('not plain')";

/** DuckDB makes a long IN into a join, which every row goes through, even in a branch that it does not take. */
const among = (words: readonly string[], text: string): string =>
  `list_contains([${words.map(literal).join(", ")}], ${text})`;

/** Text that the full reader would leave as it is: no space or quote to trim, no accent to compose. */
export function isTidySql(text: string): string {
  return `(NOT regexp_matches(${text}, '^[\\s\\pZ''="]|[\\s\\pZ]$|\\r') AND ${text} = nfc_normalize(${text}))`;
}

/** The type in which DuckDB's CSV reader takes the cell. */
export function cellType({ type, table }: PlainColumn): string {
  return table !== null && (type === "DOUBLE" || type === "BIGINT") ? "DOUBLE" : "VARCHAR";
}

function valueOf(column: PlainColumn, cell: string): string {
  const { name, type, table } = column;
  const only = (condition: string, value = cell): string =>
    `CASE WHEN ${condition} THEN ${value} WHEN ${cell} IS NOT NULL THEN ${FAIL} END`;
  if (type === "BOOLEAN") {
    const [yes, no] =
      table === null
        ? [
            ["true", "yes"],
            ["false", "no"],
          ]
        : [YES, NO];
    return `CASE WHEN ${cell} = 'true' THEN true WHEN ${cell} = 'false' THEN false WHEN ${among(yes, `lower(${cell})`)} THEN true
      WHEN ${among(no, `lower(${cell})`)} THEN false WHEN ${cell} IS NOT NULL THEN ${FAIL} END`;
  }
  if (type === "TIMESTAMP") {
    const utc = `regexp_full_match(${cell}, '2\\d{3}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|\\+00(:00)?)?)?')`;
    return only(utc, `date_trunc('millisecond', ${cell}::TIMESTAMP)`);
  }
  const words = FIELD_WORDS.get(name);
  if (words) return only(among(words, cell));
  // Agents' and tasks' names repeat, so they are looked at once they have been gathered.
  if (type === "VARCHAR") return name === "agent" || name === "task" ? cell : only(isTidySql(cell));
  if (table === null)
    return only(`regexp_full_match(${cell}, '-?(0|[1-9]\\d{0,14})(\\.\\d+)?')`, `${cell}::DOUBLE`);
  if (type === "BIGINT")
    return only(
      `${cell} BETWEEN ${name === "try" ? 1 : 0} AND 9e15 AND ${cell} = floor(${cell})`,
      `${cell}::BIGINT`,
    );
  return only(`isfinite(${cell})${name === "score" ? "" : ` AND ${cell} >= 0`}`);
}

/** The column's value, or an error wherever the full reader might make anything else of the cell. */
export function columnSql(column: PlainColumn): string {
  return `(${valueOf(column, `c${column.index}`)})::${column.type} AS ${identifier(column.name)}`;
}
