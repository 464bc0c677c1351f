// How a shared table takes a change made on another screen: it tells screen readers, leaves this
// player's own messages up, and calls the player whose turn has come.

import { all, announce, main, MOMENT_MS, one } from "./page.js";

const READING_MS = 6000;
const BUZZ_MS = [120, 80, 120];
const NOTICE = "[data-notice]";
const MESSAGES = ["[data-verdict]", NOTICE, ".problems", ".recap"];
const SPOKEN = `#champion, .recap :is(summary, p), #status > :not(.telling, [aria-hidden]), .telling > *,
  #situation, .awaited`;

const tokenOf = (page) => page.querySelector("[name=turn]").value;
const textOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
const shownAt = new Map(); // for each kind of message
let kept = [];
const endings = new Map(); // the timer that removes each kind
let before, call;
let awaiting; // whose turn it is on a page that waits to be shown

function turnOfMine(page) {
  const { myTurn, whose } = one("main", page).dataset;
  return myTurn === undefined ? null : whose;
}

const knownTurn = () => (awaiting === undefined ? turnOfMine() : awaiting);

// Where the position stands, the page tells its last step again, and that is no news.
function tell(page) {
  const told = ["", ...all(SPOKEN).map(textOf)];
  const isNewStep = (element) => element.matches(".telling > *") && tokenOf(page) !== tokenOf(document);
  const news = all(SPOKEN, page).filter((each) => isNewStep(each) || !told.includes(textOf(each))).map(textOf);
  if (news.length) one("#news").replaceChildren(news.join(" "));
}

// A message stays while the position stands. After that, one that is still true gets time to be read.
function keepMessages(page) {
  const stands = tokenOf(page) === tokenOf(document);
  const timeLeft = (kind) => shownAt.get(kind) + READING_MS - performance.now();
  const isPast = {
    ".problems": true,
    [NOTICE]: one("main[data-my-turn]", page) || textOf(one("h1", page)) !== textOf(one("h1")),
  };
  kept = MESSAGES.filter((kind) => one(kind) && !one(kind, page))
    .filter((kind) => stands || (!isPast[kind] && timeLeft(kind) > 0));
  for (const kind of kept) {
    if (!stands && !endings.has(kind)) endings.set(kind, setTimeout(() => one(kind).remove(), timeLeft(kind)));
    const message = one(kind);
    const copy = message.cloneNode(true);
    copy.removeAttribute("autofocus");
    page.querySelector(message.closest("#status") ? "#status" : ".talk").prepend(copy);
  }
}

function callPlayer() {
  announce("turn:mine");
  // Chromium refuses, with an error, until the page has been touched.
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
}

addEventListener("page:arriving", ({ detail: page }) => {
  before = knownTurn();
  tell(page);
  keepMessages(page);
});

addEventListener("page:shown", () => {
  for (const kind of MESSAGES.filter((each) => !kept.includes(each))) {
    shownAt.set(kind, performance.now());
    clearTimeout(endings.get(kind));
    endings.delete(kind);
  }
  kept = [];
  awaiting = undefined;
});

addEventListener("page:waiting", ({ detail: page }) => {
  const known = knownTurn();
  awaiting = turnOfMine(page);
  if (awaiting !== null && awaiting !== known) callPlayer();
});

addEventListener("page:arrived", () => {
  const myTurn = turnOfMine();
  if (myTurn === before) return;
  clearTimeout(call);
  // Not before the cards have landed, which it would give away.
  if (myTurn !== null) call = setTimeout(callPlayer, main().dataset.at * MOMENT_MS);
});

addEventListener("form:sent", () => clearTimeout(call));
