// Starts the app, and shows the screen that the address names.

import { find, html } from "/report/js/dom.js";
import { forget } from "/report/js/memory.js";
import { call, upload } from "./api.js";
import { ask } from "./dialog.js";
import { onDrop } from "./files.js";
import { header } from "./header.js";
import { homeScreen } from "./home-screen.js";
import { addFiles } from "./intake.js";
import { busy, clearNotice, problemBox, tellOfFailure } from "./notice.js";
import { addressOf, goTo, presentPlace } from "./places.js";
import { screenAt } from "./screens.js";
import { Session } from "./session.js";

/** @import {Place} from "./places.js" */
/** @import {Screen} from "./screens.js" */
/** @import {Home} from "./types.js" */

/** The server stops some time after the last of these calls. */
const heartbeatMilliseconds = 60_000;

const top = find(document, "#top", HTMLElement);
const main = find(document, "#screen", HTMLElement);

/** @type {Session | undefined} */
let session;
/** @type {Screen | undefined} */
let screen;
/** It is aborted when the present screen is left. */
let visit = new AbortController();

/** @returns {AbortSignal} */
function leaveScreen() {
  visit.abort();
  visit = new AbortController();
  screen = undefined;
  return visit.signal;
}

/** @param {string} folder */
async function openSession(folder) {
  /** @type {Home} */
  const { forms } = await call("GET", "home");
  return Session.open(folder, forms);
}

/**
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Promise<Screen | undefined>} It is undefined if the user has gone on meanwhile.
 */
async function load(place, signal) {
  await session?.settled();
  if (!place.folder) {
    session = undefined;
    return { element: homeScreen(await call("GET", "home"), take) };
  }
  if (session?.folder !== place.folder) {
    session = undefined;
    main.replaceChildren(busy("Opening the experiment…"));
    const opened = await openSession(place.folder);
    if (signal.aborted) return undefined;
    session = opened;
  } else {
    await session.refresh();
  }
  forget();
  return signal.aborted ? undefined : screenAt(session, place, { signal, take });
}

/**
 * @param {unknown} error
 * @returns {Screen}
 */
function failure(error) {
  return { element: html("div", {}, problemBox(error), html("a", { href: addressOf() }, "All your experiments")) };
}

async function show() {
  const signal = leaveScreen();
  const place = presentPlace();
  const loaded = await load(place, signal).catch(failure);
  if (signal.aborted || !loaded) return;
  screen = loaded;
  document.title = session ? `${session.state.recipe.name} · Auxo` : "Auxo";
  top.replaceChildren(...header(session, place.screen, quit));
  main.replaceChildren(screen.element);
  scrollTo(0, 0);
  screen.draw?.();
}

/**
 * Adds files to the open experiment, or to a new one. A zip is an experiment of its own.
 * @param {File[]} files
 */
async function take(files) {
  const { screen: from } = presentPlace();
  leaveScreen();
  clearNotice();
  main.replaceChildren(busy(files.length === 1 ? `Reading ${files[0].name}…` : `Reading ${files.length} files…`));
  let folder = session?.folder ?? "";
  try {
    if (isArchive(files)) {
      ({ folder } = await upload("imports", files[0]));
    } else {
      const name = (files.find((file) => !/layout/i.test(file.name)) ?? files[0]).name.replace(/\.\w+(\.gz)?$/, "");
      folder ||= (await call("POST", "experiments", { query: { name } })).folder;
      session ??= await openSession(folder);
      await addFiles(session, files);
    }
  } catch (error) {
    tellOfFailure(error);
  }
  isNoticeFresh = true;
  const staysOnLayout = from === "layout" && folder === presentPlace().folder && session?.survey;
  goTo(folder, staysOnLayout ? from : "data");
}

/** @param {File[]} files Unrelated plates must not be pooled by a slip, so the user says where they belong. */
async function takeDropped(files) {
  if (session?.survey && !isArchive(files)) {
    const [join, apart] = ["Add to this experiment", "Start a new experiment"];
    const question = `Does this belong to “${session.state.recipe.name}”? An experiment's plates are analysed together.`;
    const answer = await ask(question, [join, apart]);
    if (!answer) return;
    await session.settled();
    if (answer === apart) session = undefined;
  }
  await take(files);
}

/**
 * @param {File[]} files
 * @returns {boolean}
 */
function isArchive(files) {
  return files.length === 1 && /\.zip$/i.test(files[0].name);
}

/** Whether the notice is about the screen that comes next, and so must outlast the move to it. */
let isNoticeFresh = false;

async function quit() {
  await session?.settled();
  await call("POST", "stop").catch(() => {}); // It may have stopped already.
  leaveScreen();
  clearInterval(heartbeat);
  clearNotice();
  session = undefined;
  top.replaceChildren(html("h1", {}, "Auxo"));
  main.replaceChildren(
    html("p", { class: "busy" }, "Auxo has stopped, and your work is saved. You can close this tab."),
  );
}

const heartbeat = setInterval(() => call("GET", "alive").catch(tellOfFailure), heartbeatMilliseconds);

addEventListener("hashchange", (event) => {
  if (event.isTrusted && !isNoticeFresh) clearNotice();
  isNoticeFresh = false;
  show();
});
addEventListener("focus", () => session?.refresh().catch(tellOfFailure));
addEventListener("resize", () => screen?.draw?.());
addEventListener("beforeunload", (event) => {
  if (session?.hasUnsavedChanges()) event.preventDefault();
});
onDrop(takeDropped);

// The cookie now stands for the token, which should not stay in the address or in a bookmark.
history.replaceState(null, "", `/${location.hash}`);
show();
