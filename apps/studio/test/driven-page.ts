import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { DrivenBrowser } from "@mileage/testing";

export const KEYS = { enter: "\uE006", shift: "\uE008", escape: "\uE00C" };

const PATIENCE_MS = 120_000;

const FIND = `const [selector, text] = arguments;
  return [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(text))`;

const RECORD_ERRORS = `window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)))`;

/** A page in a browser that WebDriver drives. Clicks and keys are the browser's own input events. */
export class DrivenPage {
  readonly #browser: DrivenBrowser;

  constructor(browser: DrivenBrowser) {
    this.#browser = browser;
  }

  #run = <Value = any>(script: string, ...args: unknown[]) =>
    this.#browser.send<Value>("execute/sync", { script, args });

  async #retry<Value>(what: string, attempt: () => Promise<Value>): Promise<Value> {
    let last: unknown;
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(250)) {
      const value = await attempt().catch((error) => void (last = error));
      if (value) return value;
    }
    const text = await this.#run("return document.body.innerText.slice(0, 1500)");
    throw new Error(`Gave up on ${what}. The page says:\n${text}`, { cause: last });
  }

  until = <Value = any>(script: string, ...args: unknown[]) =>
    this.#retry(`${script} ${args}`, () => this.#run<Value>(script, ...args));

  /** The id of the first element that matches and holds the text, once there is one. */
  async find(selector: string, text = ""): Promise<string> {
    return Object.values<string>(await this.until(FIND, selector, text))[0]!;
  }

  async open(url: string) {
    await this.#browser.send("window/rect", { width: 1280, height: 1000 }).catch(() => undefined);
    await this.#browser.send("url", { url });
    await this.#run(RECORD_ERRORS);
  }

  async reload() {
    const earlier = await this.errors();
    await this.#browser.send("refresh", {});
    await this.#run(`${RECORD_ERRORS}; errors.push(...arguments)`, ...earlier);
  }

  /** Uncaught errors since the last call, and cells that have failed. */
  errors = () =>
    this.#run<string[]>(
      "return [...errors.splice(0), ...[...document.querySelectorAll('.cell-error')].map((cell) => cell.textContent)]",
    );

  async settled() {
    do {
      await this.until("return !document.querySelector('[aria-busy=true]')");
      await sleep(500);
    } while (await this.#run("return document.querySelector('[aria-busy=true]') !== null"));
  }

  /** It tries again where the element is covered, or was drawn afresh meanwhile. */
  async click(selector: string, text = "") {
    await this.#retry(`a click on ${selector} ${text}`, async () => {
      await this.#browser.send(`element/${await this.find(selector, text)}/click`, {});
      return true;
    });
  }

  #keys = (actions: object[]) =>
    this.#browser.send("actions", { actions: [{ type: "key", id: "keys", actions }] });

  press = (text: string) =>
    this.#keys([...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))));

  chord = (...keys: string[]) =>
    this.#keys([
      ...keys.map((value) => ({ type: "keyDown", value })),
      ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
    ]);

  async choose(input: string, file: string) {
    await this.#browser.send(`element/${await this.find(input)}/value`, { text: file });
  }

  /** WebDriver cannot drag from the desktop, so this one event is made in the page. */
  drop = (name: string, text: string) =>
    this.#run(
      `const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([arguments[1]], arguments[0]));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }))`,
      name,
      text,
    );

  /** The text of the file that a click offers. WebDriver cannot answer the browser's dialog for saving it. */
  async download(selector: string, text: string): Promise<string> {
    await this.#run(`window.offered = null;
      HTMLAnchorElement.prototype.click = async function () { window.offered = await (await window.fetch(this.href)).text() }`);
    await this.click(selector, text);
    return this.until("return window.offered");
  }

  /** The cells' text in the last table under `selector`. */
  async table(selector: string): Promise<string[][]> {
    await this.find(`${selector} tbody tr`);
    await this.settled();
    return this.#run(
      `const { rows } = [...document.querySelectorAll(arguments[0] + " tbody")].at(-1);
      return [...rows].map((row) => [...row.children].map((cell) => cell.textContent.trim()))`,
      selector,
    );
  }

  /** Only where MILEAGE_SCREENSHOTS names a folder. */
  async photograph(name: string) {
    const folder = process.env.MILEAGE_SCREENSHOTS;
    if (folder)
      writeFileSync(join(folder, `${name}.png`), await this.#browser.send<string>("screenshot"), "base64");
  }

  close = () => this.#browser.close();
}
