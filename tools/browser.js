// Starts the Chromium that AUXO_CHROMIUM names, and the app of AUXO_PROGRAM, for the tests, the benchmarks and the
// manual's pictures.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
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

/**
 * Starts the app.
 * @param {string} [folder] For its experiments. Without one, they are temporary.
 * @returns {Promise<{address: string, shelf: string, ended: Promise<unknown[]>, stop: () => void}>} To stop is to kill.
 */
export async function startApp(folder) {
  const shelf = folder ?? mkdtempSync(join(tmpdir(), "auxo-"));
  if (!folder) process.on("exit", () => rmSync(shelf, { recursive: true, force: true }));
  const child = spawn(process.env.AUXO_PROGRAM ?? "auxo", ["app", "--no-browser", "--folder", shelf]);
  const ended = once(child, "exit");
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, shelf, ended, stop: () => child.kill("SIGKILL") };
}
