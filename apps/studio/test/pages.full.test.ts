import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { shipped } from "@mileage/host";
import { TEMPLATES } from "@mileage/notebook/library";
import { formatFigure } from "@mileage/schema";
import { lacks, launchChromium, shared } from "@mileage/testing";
import { openDataset } from "@mileage/dataset/node";
import { expectSoundInEveryLook, TABS } from "./look.ts";
import { button, goTo, publish, settled, startStudio, visit } from "./studio.ts";
import { walk } from "./walk.ts";

const STARTER = shipped("datasets/starter");
const SWE_BENCH = shared("data/swe-bench/data");
const PUBLIC = {
  "SWE-bench": [SWE_BENCH],
  "the OpenHands Index": [shared("data/openhands-index")],
  "usage logs": [shared("samples/claude-code"), shared("samples/codex")],
};

let browser: Browser;

async function inStudio(data: string[], use: (page: Page) => Promise<void>): Promise<void> {
  const studio = await startStudio(data);
  const { page, errors } = await visit(browser, studio.url);
  try {
    await settled(page);
    await use(page);
    expect(errors).toEqual([]);
  } finally {
    await page.context().close();
    await studio.stop();
  }
}

async function sweep(page: Page): Promise<void> {
  for (const title of TABS) {
    await goTo(page, title);
    await expectSoundInEveryLook(page, title);
  }
  for (const { title } of TEMPLATES) {
    const file = await publish(page, new RegExp(`^${title}`));
    const report = await visit(browser, pathToFileURL(file).href, { offline: true });
    await expectSoundInEveryLook(report.page, `The report ${title}`);
    expect.soft(report.errors).toEqual([]);
    await report.page.context().close();
  }
  await goTo(page, "Overview");
  await button(page, "Edit a copy").click();
  await button(page, "Schema").click();
  await settled(page);
  await expectSoundInEveryLook(page, "The editor");
  await page.getByTitle("Open other data").click();
  await button(page, "Choose files").waitFor();
  await expectSoundInEveryLook(page, "The start screen");
}

async function dollarsByPage(page: Page): Promise<Record<string, string[]>> {
  const found: Record<string, string[]> = {};
  for (const title of TABS) {
    await goTo(page, title);
    const main = page.locator("main :is(h1, h1 + p, .m-stats, tbody, .m-chart)");
    const text = (await main.allTextContents()).join(" ");
    // The scorecard has cost only as a score, and Effects as a ratio.
    const cost = { Scorecard: /[\d.]+%/g, Effects: /[\d.]+×/g }[title] ?? /\$[\d,.]*\d/g;
    found[title] = text.match(cost) ?? [];
  }
  return found;
}

describe.skipIf(lacks("chromium"))("the studio", () => {
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  describe("has sound pages, reports, editor and start screen in light, dark and at 390 px", () => {
    it("on the starter", () => inStudio([STARTER], sweep));
    it.skipIf(lacks("shared")).each(Object.entries(PUBLIC))("on %s", (_, data) => inStudio(data, sweep));
  });

  it.skipIf(lacks("shared"))("goes the whole way on SWE-bench", () =>
    inStudio([STARTER], (page) => walk(page, SWE_BENCH, "repository", "django/django")),
  );

  it("follows what-if prices on every page that shows a cost", () =>
    inStudio([STARTER], async (page) => {
      const recorded = await dollarsByPage(page);
      await button(page, "What-if prices").click();
      const price = page.getByLabel("Output price of scripted-medium");
      await price.fill(String(Number(await price.inputValue()) + 100));
      await button(page, "Apply prices").click();
      const repriced = await dollarsByPage(page);
      for (const title of TABS.filter((tab) => tab !== "Trust" && tab !== "Quality"))
        expect.soft(repriced[title], title).not.toEqual(recorded[title]);

      const starter = await openDataset(STARTER);
      const [{ usd }] = await starter.query<any>(`
        SELECT sum(cost_usd) + sum(output_tokens) FILTER (model = 'scripted-medium') * 100 / 1e6 AS usd FROM calls`);
      await starter.close();
      for (const title of ["Overview", "My usage"])
        expect(repriced[title], title).toContain(formatFigure(usd, "usd"));
    }));
});
