// Starts the Chromium that AUXO_CHROMIUM names, for the tests, the benchmark and the manual's pictures.

import puppeteer from "puppeteer-core";

/** @import {Browser, LaunchOptions} from "puppeteer-core" */

/** The screen of a small laptop. */
export const laptop = { width: 1366, height: 768 };

/**
 * @param {LaunchOptions} [options]
 * @returns {Promise<Browser>}
 */
export function launchChromium(options = {}) {
  return puppeteer.launch({
    executablePath: process.env.AUXO_CHROMIUM,
    // Chromium refuses to start its sandbox as root.
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    defaultViewport: laptop,
    ...options,
  });
}
