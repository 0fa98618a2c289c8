import { plainPath } from "./bytes/files.ts";
import type { Head } from "./importer.ts";

export const NEEDS =
  "Mileage needs a record for each agent and task, such as a row of a CSV file, a line of JSONL or a JSON file.";
const SAVE = "Save the results as CSV, JSON or xlsx.";

/** Inspect's logs.json and listing.json are keyed by the names of its logs, which begin with a time. */
export const INSPECT_INDEX = /^\s*\{\s*"([^"]*\/)?\d{4}-\d\d-\d\dT[^"]*_\w{22}\.(eval|json)"\s*:\s*\{/;

const SOURCE_CODE =
  /\.(diff|patch|[cm]?[jt]sx?|py|ipynb|sh|go|rs|java|kt|swift|c|cc|cpp|h|cs|rb|php|sql|css|vue|svelte|tf|proto)$/i;

export const LFS_POINTER = /^version https:\/\/git-lfs/;

/** By what its start or its name matches: what a file seems to be, and what to do. The first match counts. */
const KINDS: { text?: RegExp; name?: RegExp; says: string }[] = [
  {
    text: LFS_POINTER,
    says: "a Git LFS pointer, which stands in for the real file. Run git lfs pull.",
  },
  { text: /^SQLite format 3|^[^]{8}DUCK/, says: "a database. Export its table of runs as CSV or Parquet." },
  {
    name: /\.json$/,
    text: /^\s*(```|\/[/*]|#)/,
    says: "JSON with a comment or a Markdown fence before it. Remove that.",
  },
  {
    text: INSPECT_INDEX,
    says: "an index of Inspect's logs, which holds no samples. Import the logs' folder.",
  },
  { text: /^%PDF-/, says: `a PDF. ${SAVE}` },
  {
    name: /\.(xls|ods|numbers)$/,
    text: /\0/,
    says: `a spreadsheet in a format that Mileage does not read. ${SAVE}`,
  },
  {
    name: /\.(pkl|pickle|arrow|feather|npz)$/,
    says: `one of Python's binary files. Save the results as CSV or Parquet.`,
  },
  {
    text: /^\s*<(!doctype html|html)/i,
    says: "a web page. If you meant to download a file, take its raw version.",
  },
  { text: /^\s*<(\?xml|testsuites?)\b/, says: `XML. ${NEEDS}` },
  {
    name: /\.ya?ml$/,
    text: /^[\s-]*(pass_rate|accuracy|resolved|score)\w*:/m,
    says: `YAML with totals for each agent, which cannot say how sure a result is. ${NEEDS}`,
  },
  {
    name: /\.(ya?ml|toml)$/,
    text: /^[\s-]*[\w.-]+ *[:=]/m,
    says: `YAML or TOML, which Mileage does not import. ${NEEDS}`,
  },
  { name: /\.(md|markdown)$/, text: /^(?![^]*\|\s*:?-{3})/, says: `a document with no table. ${NEEDS}` },
  { name: SOURCE_CODE, says: `source code. ${NEEDS}` },
  {
    text: /^\s*\[\s*"[^"]*"\s*[,\]]/,
    says: 'a list of names with no verdicts. If they are the tasks that passed, write them as { "resolved": […], "unresolved": […] }.',
  },
];

/** What a file that holds no results seems to be, where that can be told. */
export function seemsToBe(head: Head): string | undefined {
  const name = plainPath(head.path).toLowerCase();
  const kind = KINDS.find(
    (known) => (known.text?.test(head.text) ?? true) && (known.name?.test(name) ?? true),
  );
  return kind && `this seems to be ${kind.says}`;
}
