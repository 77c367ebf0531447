// Takes the manual's pictures of a report. pictures.sh runs it with the report, and the folder for the pictures.

import { pathToFileURL } from "node:url";
import { launchChromium } from "./browser.js";

const [report, folder] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(pathToFileURL(report).href);
await page.screenshot({ path: `${folder}/report.png` });

await page.type("#explorer .filter input", "medium=LB strain=wild type or Δfis");
await page.$eval("#explorer", (explorer) => explorer.parentElement?.scrollIntoView());
await page.screenshot({ path: `${folder}/explorer.png` });
await browser.close();
