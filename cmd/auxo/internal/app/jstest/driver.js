// Starts the app, and works it as a user does.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { startApp } from "../../../../../tools/browser.js";
import { newFolder, Report, setting, watchedTab } from "../../../../../tools/jstest/harness.js";

export function realData(path) {
  return join(setting("AUXO_DATA"), path);
}

/** Starts the program, which is killed when the test ends. */
export async function runApp(t, shelf = newFolder()) {
  const app = await startApp(shelf);
  t.after(app.stop);
  return app;
}

export async function openApp(t, { browser, downloads }, app) {
  const { origin } = new URL(app.address);
  const page = await watchedTab(t, browser, {
    isOwn: (address) => address.startsWith(`${origin}/`),
    // A browser logs each refusal, and each call to an app that has stopped. The page shows those itself.
    isExpected: (text) => /status of (409|422)|ERR_CONNECTION_REFUSED/.test(text),
  });
  await page.goto(app.address);
  await page.waitForSelector(".drop");
  return new User(page, downloads);
}

class User extends Report {
  /** Drops some files on the page. */
  async drop(...paths) {
    const files = paths.map((path) => ({ name: basename(path), base64: readFileSync(path, "base64") }));
    await this.page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of dropped) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  /** Clicks the link or button that starts with some words, once there is one. */
  async click(words) {
    const found = await this.page.waitForFunction(
      (start) =>
        [...document.querySelectorAll("a[href], button:enabled, summary")].find(
          (one) => one.textContent.startsWith(start) && one.checkVisibility(),
        ),
      {},
      words,
    );
    await found.click();
  }

  /** Waits until some element shows a text. */
  async see(selector, text) {
    await this.page.waitForFunction(
      (where, wanted) => [...document.querySelectorAll(where)].some((one) => one.textContent.includes(wanted)),
      {},
      selector,
      text,
    );
  }

  async centreOf(selector) {
    const { x, y, width, height } = await (await this.page.waitForSelector(selector)).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 3 });
    await this.page.mouse.up();
  }

  async wellCentre(id) {
    const well = await this.page.waitForFunction(
      (name) =>
        [...document.querySelectorAll("#plate .well")].find((one) =>
          new RegExp(`(^|:)${name}(:|$)`).test(one.firstChild.textContent),
        ),
      {},
      id,
    );
    return this.centreOf(`#${await well.evaluate((found) => found.id)} rect`);
  }

  /** Drags over a block of wells, such as A1-B6. */
  async chooseWells(block) {
    const [first, last = first] = block.split("-");
    await this.drag(await this.wellCentre(first), await this.wellCentre(last));
  }

  async paint(block, value) {
    await this.chooseWells(block);
    await this.page.keyboard.type(`${value}\n`);
  }

  paste(text) {
    return this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** Sets a box, and leaves it. */
  async enter(selector, text) {
    await this.page.waitForSelector(selector);
    await this.type(selector, `${text}\n`);
  }

  async step(label, selector) {
    await this.click(label);
    await this.page.waitForSelector(selector);
  }

  /** Waits for the report of an analysis, and returns its findings. */
  async findings() {
    const frame = await (await this.page.waitForSelector("iframe", { timeout: 120_000 })).contentFrame();
    return (await frame.waitForSelector("#findings")).evaluate((found) => found.textContent);
  }

  /** Waits until the page has sent every change. */
  saved() {
    return this.page.waitForNetworkIdle({ idleTime: 150 });
  }
}
