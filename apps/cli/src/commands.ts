import * as analyses from "@mileage/analysis/registry";
import type { Command } from "commander";

export interface CommandEntry {
  summary: string;
  /** A command's code is loaded only when it is called. `define` adds its arguments, options and action. */
  load(): Promise<{ define(command: Command): void }>;
}

const analysisCommands = Object.values(analyses)
  .map(({ internal }) => internal)
  .sort((a, b) => (a.command < b.command ? -1 : 1))
  .map(({ command, summary, load }): [string, CommandEntry] => [
    command,
    {
      summary,
      async load() {
        // Left alone, V8 grows its young heap in small steps, and collects a dozen times on the way.
        (await import("node:v8")).setFlagsFromString("--semi-space-growth-factor=16");
        return (await import("./commands/analysis.ts")).commandFor(await load());
      },
    },
  ]);

export const COMMANDS: Record<string, CommandEntry> = {
  // Bring results in
  import: {
    summary: "add results and logs to a dataset",
    load: () => import("./commands/import.ts"),
  },
  pull: {
    summary: "list public results, or fetch and import some",
    load: () => import("./commands/pull.ts"),
  },
  prices: {
    summary: "update the price table",
    load: () => import("./commands/prices.ts"),
  },
  reprice: {
    summary: "work out a dataset's costs again from its tokens",
    load: () => import("./commands/reprice.ts"),
  },
  // Decide
  ...Object.fromEntries(analysisCommands),
  metrics: {
    summary: "list the metrics, or keep your own in a dataset",
    load: () => import("./commands/metrics.ts"),
  },
  // Explore and publish
  report: {
    summary: "write a report as one HTML file, or the studio as a static site",
    load: () => import("./commands/report.ts"),
  },
  sql: {
    summary: "query a dataset",
    load: () => import("./commands/sql.ts"),
  },
  export: {
    summary: "write a dataset out as CSV, Parquet, JSON or ATIF",
    load: () => import("./commands/export.ts"),
  },
  studio: { summary: "explore results in the browser", load: () => import("./commands/studio.ts") },
  // Run agents
  init: {
    summary: "write an eval that runs as it is",
    load: () => import("./commands/init.ts"),
  },
  doctor: {
    summary: "check that this machine can run agents, with one scripted run",
    load: () => import("./commands/doctor.ts"),
  },
  estimate: {
    summary: "the runs, dollars and hours that an eval needs, with no model called",
    load: () => import("./commands/estimate.ts"),
  },
  run: {
    summary: "run an eval; the same command again resumes it",
    load: () => import("./commands/run.ts"),
  },
  worker: {
    summary: "take runs from a cluster's queue",
    load: () => import("./commands/worker.ts"),
  },
  open: {
    summary: "restore a run's workspace at any round, and boot its app",
    load: () => import("./commands/open.ts"),
  },
  regrade: {
    summary: "grade stored runs again by their tasks' checks, with no model",
    load: () => import("./commands/regrade.ts"),
  },
  verify: {
    summary: "check that no evidence has changed since it was recorded",
    load: () => import("./commands/verify.ts"),
  },
  meter: {
    summary: "meter any harness's model calls through a local proxy",
    load: () => import("./commands/meter.ts"),
  },
  // Write tasks
  task: {
    summary: "make tasks, from a scaffold or from your own commits, and prove them",
    load: () => import("./commands/task.ts"),
  },
};
