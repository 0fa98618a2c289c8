import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import type { Summary } from "@mileage/analysis";
import { built, shipped } from "@mileage/host";
import { BROWSER_NEEDS, lacks, launchDriven, mileageJson, scratch } from "@mileage/testing";
import { DrivenPage, KEYS } from "./driven-page.ts";
import { startStudio, type Served } from "./studio.ts";
import { expectFigures } from "./walk.ts";

const STARTER = shipped("datasets", "starter");
const TASK = "earnings-dashboard";
const CSV = "agent,task,passed,cost_usd\nsmall,t1,yes,0.1\nsmall,t2,no,0.1\nlarge,t1,yes,2\nlarge,t2,yes,4\n";
const LOG = [
  { type: "user", message: { role: "user", content: "Round each line first.\n\nThen the totals agree." } },
  {
    type: "assistant",
    message: { id: "m", model: "scripted", content: "Done.", usage: { output_tokens: 2 } },
  },
]
  .map((line, uuid) => `${JSON.stringify({ ...line, sessionId: "s", uuid: `${uuid}` })}\n`)
  .join("");
const LEADERBOARD = "[aria-label=Leaderboard]";
const summaryOf = (...args: string[]) => mileageJson<Summary>(["summary", ...args]);

for (const name of ["Firefox", "WebKit"] as const) {
  describe.skipIf(lacks(...BROWSER_NEEDS[name]))(`the studio in ${name}`, { timeout: 900_000 }, () => {
    let page: DrivenPage, studio: Served, ofCsv: Summary;
    const csv = join(scratch({ "results.csv": CSV }), "results.csv");

    beforeAll(async () => {
      // Given no data, it opens the starter and keeps reviews out of its folder.
      [studio, ofCsv] = await Promise.all([startStudio([]), summaryOf(csv)]);
      page = new DrivenPage(await launchDriven(name));
    }, 600_000);
    afterEach(async ({ task }) => {
      await page.photograph(`${name} ${task.name}`);
      expect(await page.errors()).toEqual([]);
    });
    afterAll(() => Promise.all([page?.close(), studio?.stop()]));

    it("opens a dataset", async () => {
      await page.open(studio.url);
      expectFigures(await page.table(LEADERBOARD), await summaryOf(STARTER));
    });

    it("filters", async () => {
      await page.click("button", "Filter");
      await page.click("select[aria-label=Column] option", "task");
      await page.click("label.option", TASK);
      await page.press(KEYS.escape);
      await page.settled();
      expectFigures(await page.table(LEADERBOARD), await summaryOf(STARTER, "--where", `task = '${TASK}'`));
    });

    it("follows a number to a run, and shows its evidence", async () => {
      await page.click(`${LEADERBOARD} td a[href*="runs"][href*="scripted-hasty"]`);
      await page.find("h1", "3 runs");
      await page.click("main tr:has(.m-badge.bad) a", TASK);
      await page.find("article header li", "Why it failed");
      await page.find("figure[aria-label=Timeline] path");
      await page.press("2");
      await page.find("[aria-label='Changed lines'] .added");
      await page.press("4");
      await page.until("return document.querySelector('figure img')?.naturalWidth > 300");
    });

    it("keeps a review through a reload", async () => {
      await page.press("r");
      await page.click("dialog textarea");
      await page.press("The chart is empty.");
      await page.click("dialog button", "Save");
      await page.find("article header li", "The chart is empty.");
      await page.reload();
      await page.find("article header li", "The chart is empty.");
    });

    it("imports a dropped CSV, and keeps it through a reload", async () => {
      await page.drop("results.csv", CSV);
      await page.find("[role=status]", "Read 4 runs");
      await page.reload();
      expectFigures(await page.table(LEADERBOARD), ofCsv);
    });

    it("runs SQL that is typed", async () => {
      await page.click("button", "Edit a copy");
      await page.click("[aria-label='Add a cell at the end'] button", "SQL");
      await page.find(".cm-focused");
      await page.press(
        `select agent, 7 * cost_usd as cost${KEYS.enter}from results where cost_usd > 1 order by 2`,
      );
      await page.chord(KEYS.shift, KEYS.enter);
      await page.find(".own-cell td", "28");
      expect((await page.table(".own-cell")).map((row) => row.join(" "))).toEqual([
        expect.stringMatching(/^large \$?14/),
        expect.stringMatching(/^large \$?28/),
      ]);
    });

    it("publishes a static and a live report, which open from disk with the screen's figures", async () => {
      const files: string[] = [];
      for (const kind of ["Static", "Live"]) {
        await page.click("header button", "Publish");
        await page.click("dialog label", "This page");
        await page.click("dialog label", kind);
        files.push(join(scratch(), `${kind}.html`));
        writeFileSync(files.at(-1)!, await page.download("dialog button", "Download"));
        await page.click("dialog button[aria-label=Close]");
      }
      for (const file of files) {
        await page.open(pathToFileURL(file).href);
        expectFigures(await page.table(LEADERBOARD), ofCsv);
        await page.find("td", "28");
      }
    });

    it("opens studio.html from disk, and imports a file that is chosen", async () => {
      await page.open(pathToFileURL(built("studio", "studio.html")).href);
      await page.choose("input[type=file][multiple]", csv);
      await page.find("[role=status]", "Read 4 runs");
      expectFigures(await page.table(LEADERBOARD), ofCsv);
    });

    it("shows there the transcript of a log that is dropped", async () => {
      await page.drop("session.jsonl", LOG);
      await page.find("[role=status]", "Read 1 run");
      await page.click("a[href*=runs]");
      await page.click("main tbody a");
      await page.find("main article", "Then the totals agree.");
    });
  });
}
