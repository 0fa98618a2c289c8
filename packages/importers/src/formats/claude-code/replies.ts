import { fromAnthropic } from "@mileage/pricing";
import type { Call, Entry, MergedCalls } from "../../logs/entry.ts";
import { callFrom } from "../../logs/spend.ts";
import type { Assistant } from "./lines.ts";

/** One call to a model, which is written as a line for each block of its content. */
export interface Reply {
  entry: Entry;
  /** Of its lines, the one with the most output, which is the last to be written. */
  fullest: Assistant;
  merged: MergedCalls | undefined;
}

const outputOf = ({ message }: Assistant): number => message.usage?.output_tokens ?? -1;

function promptOf({ message: { usage } }: Assistant): number {
  if (!usage) return 0;
  const cached = (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
  return (usage.input_tokens ?? 0) + cached;
}

/** Anthropic's ids are unique. Some gateways answer every request with the same one. */
const isFromAnthropic = ({ requestId }: Assistant): boolean => requestId?.startsWith("req_") ?? false;

export const idOf = (line: Assistant): string => line.message.id || line.requestId || line.uuid || "";

/** Whether a line with a reply's id is a part of that reply, and not a further call. */
export function continues({ fullest }: Reply, line: Assistant): boolean {
  const areFinal = Boolean(fullest.message.stop_reason && line.message.stop_reason);
  if (promptOf(fullest) === promptOf(line))
    return !areFinal || isFromAnthropic(line) || outputOf(fullest) === outputOf(line);
  if (areFinal) return false;
  // A stream can open with an estimate, and a hosted tool adds to the input midway.
  const isEstimate = !fullest.message.stop_reason && outputOf(fullest) <= 1;
  return isEstimate || (Boolean(line.requestId) && line.requestId === fullest.requestId);
}

export function extend(reply: Reply, line: Assistant): void {
  if (outputOf(line) >= outputOf(reply.fullest)) reply.fullest = line;
}

/** What a reply's first line has in common with its copies in other sessions, and with nothing else. */
export function copyKeyOf(line: Assistant, fallback: string): string {
  const key = `${idOf(line)} ${promptOf(line)}`;
  return isFromAnthropic(line) ? key : `${key} ${line.timestamp ?? line.uuid ?? fallback}`;
}

export function callOf({ fullest: { message, costUSD }, merged }: Reply): Call {
  const call = callFrom(message.usage ? fromAnthropic(message.usage) : null, message.model, costUSD);
  return merged ? { ...call, merged } : call;
}
