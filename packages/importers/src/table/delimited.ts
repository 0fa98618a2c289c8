import Papa from "papaparse";
import { InputError } from "@mileage/schema";
import { headOf } from "../bytes/files.ts";
import { refuseLongLine, textOf } from "../bytes/text.ts";
import type { InputFile } from "../importer.ts";
import { fieldsIn, filledIn, findHeader, headersOf, HEADER_WITHIN } from "./header.ts";
import type { Reporter, InputTable, TableRow } from "./table.ts";

const DELIMITERS = [",", ";", "\t", "|"];

/** Spaces around a cell go, and so do the quotes of one that follows a space. */
function tidy(cell: string): string {
  const text = cell.trim();
  if (text.startsWith('="') && text.endsWith('"')) return text.slice(2, -1);
  // The apostrophe that keeps a spreadsheet from running a cell as a formula.
  if (text.startsWith("'") && /^'+[=+\-@]/.test(text)) return text.slice(1);
  return cell.startsWith(" ") && /^"[^"]*"$/.test(text) ? text.slice(1, -1) : text;
}

function linesIn(cells: readonly string[]): number {
  let lines = 1;
  for (const cell of cells) if (cell.includes("\n")) lines += cell.split("\n").length - 1;
  return lines;
}

interface Parsed {
  rows: TableRow[];
  /** The line after the rows, and the text from there on. */
  line: number;
  rest: string;
  /** The line of the first row whose quotes are amiss. */
  misquoted?: number;
}

function parse(text: string, delimiter: string, firstLine: number, more: boolean, mostRows = 0): Parsed {
  const parser = new Papa.Parser({ delimiter, newline: "\n", preview: mostRows });
  const { data, errors, meta } = parser.parse(text, 0, more) as Papa.ParseResult<string[]>;
  let line = firstLine;
  const rows = data.map((cells) => ({
    line: (line += linesIn(cells)) - linesIn(cells),
    cells: cells.map(tidy),
  }));
  const misquoted = errors.map(({ row }) => rows[row ?? 0]?.line).find((found) => found !== undefined);
  return { rows, line, rest: text.slice(meta.cursor), misquoted };
}

/** The delimiter under which the top of a file reads best, and the header that it then has. */
export function sniff(
  text: string,
  mapped: readonly string[] = [],
): { delimiter: string; header?: TableRow } {
  const top = text.replace(/\r\n?/g, "\n");
  const stated = /^"?sep=(.)"?\n/i.exec(top)?.[1];
  const readings = (stated ? [stated] : DELIMITERS).map((delimiter) => {
    const { rows } = parse(top, delimiter, 1, false, 2 * HEADER_WITHIN);
    const header = findHeader(rows.slice(stated ? 1 : 0), mapped);
    const cells = header?.cells ?? [];
    const alike = rows.filter((row) => row.cells.length === cells.length).length;
    const worth = cells.length < 2 ? 0 : fieldsIn(cells, mapped) * 1000 + alike + cells.length / 1000;
    return { delimiter, header, worth };
  });
  return readings.reduce((best, reading) => (reading.worth > best.worth ? reading : best));
}

async function* rowsOf(file: InputFile, delimiter: string): AsyncGenerator<TableRow[]> {
  let state: Parsed = { rows: [], line: 1, rest: "" };
  const next = (text: string, more: boolean): TableRow[] => {
    state = parse(text, delimiter, state.line, more);
    if (state.misquoted === undefined) return state.rows;
    const reason =
      "a quoted cell is not closed properly. The file is cut short, or a quote inside the cell is not doubled.";
    throw new InputError(reason, { file: file.path, line: state.misquoted });
  };
  let waiting = "";
  for await (const piece of textOf(file)) {
    waiting += piece;
    refuseLongLine(state.rest.length + waiting.length, file, state.line);
    // A long row is parsed again only each time that it has doubled.
    if (waiting.length < state.rest.length) continue;
    yield next(state.rest + waiting, true);
    waiting = "";
  }
  if (state.rest + waiting !== "") yield next(state.rest + waiting, false);
}

/** A CSV or TSV file. */
export async function delimitedTable(file: InputFile, mapped: readonly string[]): Promise<InputTable> {
  const { delimiter, header } = sniff((await headOf(file)).text, mapped);
  if (!header) throw new InputError("the file is empty.", { file: file.path });
  const placeOf = (line: number): { file: string; line: number } => ({ file: file.path, line });
  const headers = headersOf(header.cells, placeOf(header.line));
  const named = headers.findLastIndex(Boolean) + 1;
  const headerLine = header.line;

  async function* rows(reporter: Reporter): AsyncGenerator<TableRow[]> {
    let afterBlank = false;
    const isWhole = ({ line, cells }: TableRow): boolean => {
      const filled = filledIn(cells);
      const isNote =
        filled === 1 && named > 1 && (afterBlank || String(cells[0]).startsWith("#")) && cells.length < named;
      afterBlank = filled === 0 || isNote;
      if (filled === 0 || line === headerLine) return false;
      if (line < headerLine || isNote) reporter.skip(`${file.path}, line ${line}`, "titles and notes");
      else if (cells.length >= named && filledIn(cells.slice(headers.length)) === 0) return true;
      else {
        const cause =
          cells.length < named
            ? "The file may be cut short."
            : `A cell that holds "${delimiter}" needs quotes.`;
        reporter.bad(
          new InputError(
            `this row has ${cells.length} cells, and the header has ${named}. ${cause}`,
            placeOf(line),
          ),
        );
      }
      return false;
    };
    for await (const some of rowsOf(file, delimiter)) yield some.filter(isWhole);
  }

  const dialect = { delimiter, headerLine };
  return {
    file: file.path,
    sheet: null,
    sheets: [],
    headers,
    continental: delimiter === ";",
    dialect,
    placeOf,
    rows,
  };
}
