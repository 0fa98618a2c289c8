import { withLog, type LogFile } from "../log-file.ts";
import type { Read } from "../scanner.ts";
import { claudeCodeThinning } from "./claude-code.ts";
import { codexThinning } from "./codex.ts";
import type { Thinned } from "./parts.ts";

const THINNINGS = { "claude-code": claudeCodeThinning, codex: codexThinning };

/** With a newline after all else. A last line that had none may be torn. */
function ended(read: Read): Read {
  let hasEnded = false;
  return (bytes, start, most) => {
    const length = read(bytes, start, most);
    if (length > 0 || hasEnded) return length;
    hasEnded = true;
    return bytes.write("\n", start);
  };
}

/** Null for a log that has a line which only a parser can read. Nothing is then known of its keys. */
export function thin({ format, file }: { format: string; file: LogFile }): Thinned | null {
  const { size } = file;
  if (size === null) return null;
  const { scanner, start } = THINNINGS[format as keyof typeof THINNINGS];
  const thinner = start();
  let [offset, line, isKnown] = [0, 1, true];
  const rest = withLog(file, (between) =>
    scanner.eachLine(ended(between(0, size)), false, (from, to, isRegular) => {
      const end = offset + to + 1 - from;
      if (isRegular) thinner.add(offset, Math.min(end, size), line);
      else isKnown &&= to - from <= 1 || end > size;
      offset = end;
      line++;
    }),
  );
  return isKnown && rest.length === 0 ? thinner.finish(size) : null;
}
