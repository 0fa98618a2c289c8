import { counted, type Manifest, type Review } from "@mileage/schema";
import type { Stage } from "../stage.ts";
import { dropRenamed, keepOwnSettings } from "./agents.ts";
import { matchRuns, type MatchRule, type RunCounts } from "./identity.ts";
import { mergedManifest } from "./manifest.ts";
import { followMovedRuns, joinFormerTasks } from "./tasks.ts";
import { warningsOf } from "./warnings.ts";

/** A file in the dataset's scratch folder that has been flushed, and can become evidence without being copied. */
export interface WrittenFile {
  file: string;
  bytes: number;
  sha256: string;
}

/** A file of a run's evidence that has not been read yet. */
export interface IncomingEvidence {
  run_id: string;
  path: string;
  read(): Promise<Blob>;
  written?: WrittenFile;
}

/** What is merged into a dataset: another dataset, or the rows of some files. */
export interface MergeSource {
  /** Adds its rows to the stage. A dataset leaves the stage's manifest alone, and returns its own. */
  addRows(stage: Stage): Promise<Manifest | undefined>;
  /** By run_id, the id under which an earlier version may have stored the run. It is read after `addRows`. */
  formerIds?: ReadonlyMap<string, string>;
  /** The latest review of each run. */
  reviews: readonly Review[];
  /** It is asked after `addRows`. */
  evidence(): Promise<readonly IncomingEvidence[]>;
}

/** The dataset that is merged into, in Node or in the browser. */
export interface MergeTarget {
  stage: Stage;
  /** The latest review of each run, by its id. A merge adds to it. */
  reviews: Map<string, Review>;
  addEvidence(file: IncomingEvidence): Promise<void>;
  warn(message: string): void;
}

/** Of two reviews of one run, the later counts. */
function mergeReviews({ reviews, warn }: MergeTarget, incoming: Review[]): void {
  const opinion = ({ passed, tags, note }: Review): string => JSON.stringify([passed, tags, note]);
  let disputed = 0;
  for (const review of incoming) {
    const own = reviews.get(review.run_id);
    if (own && opinion(own) !== opinion(review)) disputed++;
    if (!own || (review.at ?? "") > (own.at ?? "")) reviews.set(review.run_id, review);
  }
  if (disputed > 0)
    warn(`The two datasets review ${counted(disputed, "run")} differently. The later review counts.`);
}

/** The one merge. Each run is added or matched with a stored one, and its parts, review and evidence follow it. */
export async function merge(target: MergeTarget, source: MergeSource, rule: MatchRule): Promise<RunCounts> {
  const { stage, warn } = target;
  await stage.checkpoint();
  const manifest = await source.addRows(stage);
  await stage.flush();
  if (manifest) stage.manifest = mergedManifest(stage.manifest, manifest, warn);
  await joinFormerTasks(stage);
  const { ids, ...result } = await matchRuns(stage, rule, source.formerIds);
  if (result.updated > 0) {
    await dropRenamed(stage);
    await followMovedRuns(stage);
  }
  (await warningsOf(stage, manifest === undefined)).forEach((warning) => warn(warning));
  await keepOwnSettings(stage, manifest !== undefined);
  const follow = <Item extends { run_id: string }>(item: Item): Item => ({
    ...item,
    run_id: ids.get(item.run_id) ?? item.run_id,
  });
  mergeReviews(target, source.reviews.map(follow));
  for (const file of await source.evidence()) await target.addEvidence(follow(file));
  return result;
}
