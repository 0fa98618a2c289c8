import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import sirv from "sirv";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { built } from "@mileage/host";
import { lacks, launchChromium, mileage, scratch } from "@mileage/testing";
import { germanSheet } from "./german-sheet.ts";
import {
  addCell,
  button,
  drop,
  expectAccessible,
  goTo,
  leaderboard,
  publish,
  settled,
  tableOf,
  visit,
} from "./studio.ts";

const RESULTS =
  "agent,task,passed,cost_usd\nsmall,t1,yes,0.1\nsmall,t2,no,0.1\nlarge,t1,yes,2\nlarge,t2,yes,4\n";
const fileOf = (name: string, text: string) => join(scratch({ [name]: text }), name);

const standings = async (page: Page) =>
  (await leaderboard(page)).map((row) => [
    /[A-Za-z][\p{L} ]*?(?=Frontier|Not ranked|$)/u.exec(row[0]!)![0],
    /[\d.]+%/.exec(row.join("|"))![0],
  ]);

describe.skipIf(lacks("chromium"))("the studio with no server", () => {
  let browser: Browser, page: Page, errors: string[];
  const GERMAN = [
    ["Agent Süd", "80.0%"],
    ["Agent Nord", "40.0%"],
    ["Agent West", "20.0%"],
  ];

  beforeAll(async () => {
    browser = await launchChromium();
    ({ page, errors } = await visit(browser, pathToFileURL(built("studio", "studio.html")).href, {
      offline: true,
    }));
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => browser.close());

  it("opens from disk on the catalog, with its licences", async () => {
    await page.getByText(/^Licence: CC BY-NC/).waitFor();
    await expectAccessible(page);
  });

  it("says that the engine in a damaged copy could not start, and leaves its worker idle", async () => {
    const whole = readFileSync(built("studio", "studio.html"), "utf8");
    const damaged = whole.replace(/(?<=id="mileage-worker"[^>]*>)[^<]{400}/, "");
    const { page } = await visit(browser, pathToFileURL(fileOf("studio.html", damaged)).href);
    await drop(page, fileOf("results.csv", RESULTS));
    await page.getByText("The query engine could not start.").first().waitFor();
    expect(await page.workers()[0]!.evaluate(() => "answers")).toBe("answers");
    await page.close();
  });

  it("names a bad record, and offers a template for a table of totals", async () => {
    await drop(page, fileOf("torn.csv", `${RESULTS}large,t3,yes,-1\n`));
    await button(page, "Take such cells as unknown").waitFor();
    const question = page.getByRole("dialog").getByRole("status");
    expect(await question.innerText()).toMatch(/^torn\.csv, line 6, column "cost_usd"/);
    await button(page, "Cancel").click();
    await drop(page, fileOf("totals.csv", "agent,pass rate,cost\na,0.5,3\nb,0.7,9\n"));
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download a template").click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/^agent,task,passed/);
    expect(await page.getByRole("dialog").innerText()).not.toContain("--");
    expect(await button(page, "Import").isDisabled()).toBe(true);
    await button(page, "Cancel").click();
  });

  it("takes a German Excel sheet to the right leaderboard with the mouse alone, and remembers how", async () => {
    await drop(page, await germanSheet());
    await page.getByLabel("Sheet").selectOption("März");
    await page
      .getByRole("rowheader", { name: "Größen" })
      .or(page.getByRole("cell", { name: "Größen" }))
      .waitFor();
    expect(await page.getByRole("dialog").innerText()).not.toContain("--");
    await button(page, "4").click();
    await expectAccessible(page);
    await button(page, "Import").click();
    await settled(page);
    expect(await standings(page)).toEqual(GERMAN);

    await drop(page, await germanSheet());
    await page.getByText("read as you chose last time").waitFor();
    await settled(page);
    expect(await standings(page)).toEqual(GERMAN);
  });

  it("combines a second table with the first", async () => {
    await drop(page, fileOf("more.csv", RESULTS));
    await button(page, "Combine with Bewertung.xlsx (2)").click();
    await page.getByRole("link", { name: "Bewertung.xlsx (2) + more.csv" }).waitFor();
    await settled(page);
    expect((await standings(page)).sort()).toEqual(
      [...GERMAN, ["large", "100.0%"], ["small", "50.0%"]].sort(),
    );
  });

  it("keeps the data and a notebook through a reload, and publishes them as a live report", async () => {
    await button(page, "Edit a copy").click();
    await addCell(page, "Slider");
    await addCell(page, "SQL", "SELECT ${amount} * count(*) AS n FROM results");
    await page.reload();
    await settled(page);
    expect(await tableOf(page.locator(".own-cell").last())).toEqual([["19"]]);

    const live = await visit(browser, pathToFileURL(await publish(page, /This page/, /Live/)).href, {
      offline: true,
    });
    await live.page.getByRole("slider").press("End");
    await expect
      .poll(() => tableOf(live.page.locator(".cell").last()), { timeout: 60_000 })
      .toEqual([["190"]]);
    expect(live.errors).toEqual([]);
    await live.page.context().close();
  });

  it("works as a static site under a sub-path, and fits a phone", async () => {
    const site = scratch();
    const written = await mileage(["report", fileOf("results.csv", RESULTS), "--out", `${site}/team/evals/`]);
    expect(written.code, written.stderr).toBe(0);
    const server = createServer(sirv(site));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/team/evals/`;
    const phone = await visit(browser, url, { viewport: { width: 390, height: 800 } });
    await settled(phone.page);
    for (const tab of ["Runs", "Overview"]) {
      await goTo(phone.page, tab);
      expect(await phone.page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(390);
    }
    expect(await standings(phone.page)).toEqual([
      ["large", "100.0%"],
      ["small", "50.0%"],
    ]);
    expect(phone.errors).toEqual([]);
    await phone.page.context().close();
    server.close();
  });
});
