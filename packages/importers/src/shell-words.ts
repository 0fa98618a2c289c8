/** One program and its arguments, with the files that its output is sent to. */
export interface SimpleCommand {
  words: string[];
  writes: string[];
  /** Its here-documents. */
  input: string;
}

/** A comment, or in its groups a here-document, a redirection, a pipe, a command's end or a word. */
const TOKEN =
  /#[^\n]*|(<<-?(?!<))|(&>>?|\d?>&|\d?>[>|]?|<+)|(\|(?!\|)&?)|(&&|\|\||[;&\n()])|((?:'[^']*'?|"(?:\\[^]|[^"\\])*"?|\\[^]|[^\s;&|()<>'"\\])+)/g;

const unquoted = (word: string): string =>
  word.replace(
    /'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([^])/g,
    (_, single?: string, double?: string, escaped?: string) =>
      double === undefined ? (single ?? escaped ?? "") : double.replace(/\\(["\\$`])/g, "$1"),
  );

/** Where a here-document that begins at `from` ends. */
function afterHeredoc(script: string, from: number, delimiter: string): number {
  let start = from;
  while (start < script.length) {
    const end = script.indexOf("\n", start) + 1 || script.length;
    if (script.slice(start, end).trim() === delimiter) return end;
    start = end;
  }
  return start;
}

/** Splits a shell script into pipelines, well enough to tell what it does. It expands nothing. */
export function pipelinesOf(script: string): SimpleCommand[][] {
  let command: SimpleCommand = { words: [], writes: [], input: "" };
  let pipeline = [command];
  const pipelines = [pipeline];
  const heredocs: { reader: SimpleCommand; delimiter: string[] }[] = [];
  let target = command.words;

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(script); match; match = TOKEN.exec(script)) {
    const { 1: heredoc, 2: redirect, 3: pipe, 4: end, 5: word } = match;
    if (word !== undefined && word !== "\\\n") target.push(/['"\\]/.test(word) ? unquoted(word) : word);
    if (end === "\n") {
      for (const { reader, delimiter } of heredocs.splice(0)) {
        const start = TOKEN.lastIndex;
        TOKEN.lastIndex = afterHeredoc(script, start, delimiter.join(""));
        reader.input += script.slice(start, TOKEN.lastIndex);
      }
    }
    if (end) pipelines.push((pipeline = []));
    if (end || pipe) pipeline.push((command = { words: [], writes: [], input: "" }));
    if (heredoc) heredocs.push({ reader: command, delimiter: (target = []) });
    else if (redirect) target = /<|&$/.test(redirect) ? [] : command.writes;
    else target = command.words;
  }
  return pipelines.filter((commands) =>
    commands.some(({ words, writes }) => words.length + writes.length > 0),
  );
}
