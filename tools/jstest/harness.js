// Runs Auxo, and opens its reports in a browser. docs/development.md lists the settings.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { laptop, launchChromium } from "../browser.js";

export function setting(name) {
  assert.ok(process.env[name], `${name} is not set`);
  return process.env[name];
}

const scratch = mkdtempSync(join(tmpdir(), "auxo-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function newFolder() {
  return mkdtempSync(join(scratch, "test-"));
}

export function newFile(name, content) {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Runs a command, and returns its folder of results. */
export function auxo(...args) {
  const folder = newFolder();
  execFileSync(setting("AUXO_PROGRAM"), [...args, "-o", folder], { stdio: "pipe" });
  return folder;
}

export const example = ["examples/plate.csv", "--layout", "examples/layout.csv"];

function launchChromiumSavingTo(downloadPath) {
  return launchChromium({
    executablePath: setting("AUXO_CHROMIUM"),
    downloadBehavior: { policy: "allow", downloadPath },
  });
}

function launchFirefox(downloads) {
  const toChosenFolder = 2;
  return puppeteer.launch({
    browser: "firefox",
    executablePath: setting("AUXO_FIREFOX"),
    defaultViewport: laptop,
    extraPrefsFirefox: {
      "browser.download.folderList": toChosenFolder,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    },
  });
}

/** Starts chromium or firefox, for the rest of the file's tests. */
export async function launch(name) {
  const downloads = newFolder();
  const browser = await (name === "firefox" ? launchFirefox(downloads) : launchChromiumSavingTo(downloads));
  after(() => browser.close());
  return { browser, downloads };
}

/** Opens a tab. The test fails if it throws, logs anything unexpected, or asks for an address that is not its own. */
export async function watchedTab(t, browser, { isOwn = () => false, isExpected = () => false } = {}) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => isExpected(message.text()) || faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => {
    const address = request.url();
    if (!/^(data|blob):/.test(address) && !request.isNavigationRequest() && !isOwn(address)) faults.push(address);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Opens a folder's report. */
export async function open(t, { browser, downloads }, folder, name = "report.html") {
  const page = await watchedTab(t, browser);
  await page.goto(pathToFileURL(join(folder, name)).href);
  return new Report(page, downloads);
}

export class Report {
  constructor(page, downloads) {
    this.page = page;
    this.downloads = downloads;
  }

  texts(selector) {
    return this.page.$$eval(selector, (found) => found.map((element) => element.textContent));
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** Returns the ids of the wells that the plate shows as chosen. */
  async chosenWells() {
    return (await this.texts('.well[aria-selected="true"] title')).map((title) => title.split(":")[0]);
  }

  /** Replaces what a box holds, by typing. */
  async type(selector, text) {
    await this.page.$eval(selector, (box) => {
      box.focus();
      box.select();
    });
    await this.page.keyboard.type(text);
  }

  filter(text) {
    return this.type("#explorer .filter input", text);
  }

  choose(menu, option) {
    return this.page.select(`select[name="${menu}"]`, option);
  }

  async press(within, label) {
    await (await this.page.$(`${within} button::-p-text(${label})`)).click();
  }

  /** Clicks one of the buttons that save, and returns the file that it gives. */
  save(within, format) {
    return this.download(format, () => this.press(`${within} .save`, format));
  }

  /** Does something that saves a file, and returns the file. */
  async download(format, act) {
    const earlier = readdirSync(this.downloads);
    await act();
    for (let tries = 0; tries < 300; tries++) {
      await setTimeout(100);
      const added = readdirSync(this.downloads).filter((name) => !earlier.includes(name));
      if (added.length === 1 && added[0].endsWith(`.${format.toLowerCase()}`)) {
        const path = join(this.downloads, added[0]);
        const content = readFileSync(path);
        if (content.length === 0) continue;
        rmSync(path);
        return content;
      }
    }
    assert.fail(`no ${format} was saved`);
  }

  /** Returns the text of the page as it is printed. */
  async printed() {
    const pdf = newFile("report.pdf", await this.page.pdf({ format: "A4" }));
    return execFileSync("pdftotext", ["-layout", pdf, "-"], { encoding: "utf8" });
  }

  /** Returns what axe-core finds serious, with all that folds open. */
  async barriers() {
    await this.page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
    return this.page.evaluate(async () => {
      for (const fold of document.querySelectorAll("details")) fold.open = true;
      const { violations } = await axe.run({ resultTypes: ["violations"] });
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
    });
  }
}

/** Returns the rows of a CSV file that has no line break within a cell. */
export function rowsOf(content) {
  const lines = String(content)
    .replace(/^\ufeff/, "")
    .trimEnd()
    .split("\n");
  const unquoted = (cell) => cell.replace(/^"|"$/g, "").replaceAll('""', '"');
  return lines.map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map(unquoted));
}
