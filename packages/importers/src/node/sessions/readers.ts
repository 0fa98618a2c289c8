import { claudeCode } from "../../formats/claude-code/index.ts";
import { Assistant, User } from "../../formats/claude-code/lines.ts";
import { codex } from "../../formats/codex/index.ts";
import { Context, Envelope, Item, Settings, TokenCount, UsageRecord } from "../../formats/codex/lines.ts";
import type { SessionFormat } from "../../logs/families.ts";
import { fieldsOf, Projection, type Wanted } from "./projection.ts";

/** How to read a format's lines: all that an import keeps, or only what bears on spend. */
export interface SessionReader {
  format: SessionFormat;
  whole(): Projection;
  spend(): Projection;
  /** Whether a file may hold copies from another family's. */
  copiesAcrossFamilies: boolean;
}

function projections(
  wanted: () => Wanted,
  output: string,
  ...unpriced: string[]
): Pick<SessionReader, "whole" | "spend"> {
  let whole: Projection | undefined, spend: Projection | undefined;
  return {
    whole: () => (whole ??= new Projection({ ...wanted(), output })),
    spend: () => (spend ??= new Projection({ ...wanted(), without: [output, ...unpriced] })),
  };
}

export const READERS: readonly SessionReader[] = [
  {
    format: claudeCode,
    copiesAcrossFamilies: true,
    ...projections(
      () => ({ fields: fieldsOf(Assistant, User), parsed: ["system", "result", "cost-state"] }),
      "message.content.content",
      "message.content.thinking",
      "message.content.input",
    ),
  },
  {
    format: codex,
    copiesAcrossFamilies: false,
    ...projections(
      () => ({
        // Before 0.33 a line is the item itself.
        fields: {
          ...fieldsOf(Envelope, Item),
          payload: fieldsOf(Item, Context, Settings, TokenCount, UsageRecord),
        },
      }),
      "payload.output",
      "payload.arguments",
      "payload.input",
      "payload.action",
    ),
  },
];

export const FORMATS = READERS.map(({ format }) => format);
