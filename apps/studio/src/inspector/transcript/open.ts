import type { EvidenceFile } from "../../data/evidence.ts";
import type { Line } from "../outline.ts";
import type { Hit, Passage } from "./reader.ts";
import type { Calls } from "./worker.ts";
import TranscriptWorker from "./worker.ts?worker&inline";

export interface Transcript {
  /** The text of a line of the outline. */
  read(index: number): Promise<Passage[]>;
  search(sought: string): Promise<Hit[]>;
}

type Answer<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]>>;

/** It stays open until the signal. */
export async function openTranscript(
  file: EvidenceFile,
  lines: readonly Line[],
  signal: AbortSignal,
): Promise<Transcript> {
  const worker = new TranscriptWorker();
  signal.addEventListener("abort", () => worker.terminate());
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The transcript could not be opened in this browser."));
  });
  function ask<Name extends keyof Calls>(
    name: Name,
    given: Parameters<Calls[Name]>[0],
    ...moved: Transferable[]
  ): Promise<Answer<Name>> {
    const { port1, port2 } = new MessageChannel();
    const answer = new Promise<Answer<Name>>((resolve, reject) => {
      port1.onmessage = ({
        data: { value, problem },
      }: MessageEvent<{ value: Answer<Name>; problem?: string }>) => {
        port1.close();
        if (problem === undefined) resolve(value);
        else reject(new Error(problem));
      };
    });
    worker.postMessage({ name, given }, [port2, ...moved]);
    return Promise.race([answer, failure]);
  }
  const anchors = lines.map((line) => ({
    is: line.is,
    round: line.round.round,
    trajectory_step: line.is === "step" ? line.step.trajectory_step : null,
  }));
  const bytes = await (await file.read()).arrayBuffer();
  await ask("open", { file: bytes, anchors }, bytes);
  return { read: (index) => ask("read", index), search: (sought) => ask("search", sought) };
}
