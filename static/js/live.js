// Keeps a page with an invitation up to date, by asking whether its version has moved. It announces
// "page:arriving" before a change made elsewhere is patched in, then "page:shown" and "page:arrived".
// A page that is hidden, or shows a match's result, stays as it is: it takes only the new title, and
// announces "page:waiting". It later asks for everything since its own version, so it misses nothing.

import { ask, leavesFor, say, words } from "./connection.js";
import { isNews } from "./effects.js";
import { announce, calm, main, MOMENT_MS, one } from "./page.js";
import { patch } from "./patch.js";

const PACES = [
  { idleUnder: 2 * 60_000, every: 500 },
  { idleUnder: 10 * 60_000, every: 2000 },
  { idleUnder: Infinity, every: 5000 },
];
const HIDDEN_MS = 5000;
const RETRY_MS = 1500;
const RESULT_MS = 1500;
const BIG_SCREEN_RESULT_MS = 10_000;

const pace = () =>
  document.hidden ? HIDDEN_MS : PACES.find(({ idleUnder }) => performance.now() - lastStirred < idleUnder).every;
const gameOf = (version) => version.split(".")[0];
let lastStirred = performance.now();
let heldUntil = 0;
let [isSending, isLeaving, isCutOff] = [false, false, false];
let timer, question;
let waiting; // the version that the server has and this page does not show yet
let resultUntil = 0;

const keepsResult = (version) => performance.now() < resultUntil && gameOf(version) !== gameOf(main().dataset.version);
const putsOff = (version) => version && (document.hidden || keepsResult(version));

// Gives up the question under way, so that its answer can never replace a newer page.
function lookIn(milliseconds) {
  clearTimeout(timer);
  question?.abort();
  question = null;
  if (isSending || isLeaving || !main()?.dataset.changes) return;
  timer = setTimeout(look, Math.max(milliseconds, heldUntil - performance.now()));
}

async function look() {
  const asked = (question = new AbortController());
  const { changes, version, refresh } = main().dataset;
  const hasPage = (answer) => answer?.status === 200 && answer.page.querySelector("main");
  const since = putsOff(waiting) ? waiting : version;
  let answer = await ask(`${changes}?${new URLSearchParams({ since })}`, {}, asked);
  if (hasPage(answer) && refresh !== undefined) answer = await ask(location.href, {}, asked);
  if (asked !== question) return;

  const wasCutOff = isCutOff;
  isCutOff = answer?.status !== 200;
  if (isCutOff !== wasCutOff) say(isCutOff ? words().cutOff : "");
  lookIn(isCutOff ? Math.max(RETRY_MS, pace()) : pace());
  if (!hasPage(answer)) return;

  const fresh = one("main", answer.page).dataset.version;
  if (putsOff(fresh)) putOff(answer.page, fresh);
  else if (since !== version) lookIn(0);
  else if (!leavesFor(answer)) show(answer.page);
}

function putOff(page, version) {
  waiting = version;
  document.title = page.title;
  if (keepsResult(version)) say(one("[data-moved-on]").dataset.movedOn);
  dispatchEvent(new CustomEvent("page:waiting", { detail: page }));
}

// The press that leaves a result does nothing else: its Rematch has been started already.
function moveOn(press) {
  if (!waiting || !keepsResult(waiting) || press.target.closest(".masthead, summary, a")) return;
  press.preventDefault();
  heldUntil = 0;
  resultUntil = 0;
  lookIn(0);
}

// A browser lets go of the lock whenever the page is hidden, and may refuse it to save its battery.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

function show(page) {
  for (const element of page.querySelectorAll("[autofocus]")) element.removeAttribute("autofocus");
  dispatchEvent(new CustomEvent("page:arriving", { detail: page }));
  document.title = page.title;
  patch(main(), page.querySelector("main"));
  announce("page:shown");
  announce("page:arrived");
}

// Cards in the air land, and a result is seen, before the next change is fetched.
function hold() {
  const { at = 0, state } = main().dataset;
  const isNew = at > 0 && isNews();
  const flight = calm.matches ? 0 : at * MOMENT_MS;
  heldUntil = isNew ? performance.now() + flight + (state === "over" ? RESULT_MS : 0) : 0;

  const result = one("[data-moved-on]")?.dataset;
  if (!result) resultUntil = 0;
  else resultUntil ||= "bigScreen" in result ? performance.now() + flight + BIG_SCREEN_RESULT_MS : Infinity;
}

function stir() {
  const wasSlow = pace() > PACES[0].every;
  lastStirred = performance.now();
  if (wasSlow) lookIn(0);
}

addEventListener("page:shown", () => {
  lastStirred = performance.now();
  waiting = undefined;
  hold();
  lookIn(pace());
});
addEventListener("page:hurried", () => {
  heldUntil = Math.min(heldUntil, performance.now() + RESULT_MS);
  lookIn(0);
});
addEventListener("page:leaving", () => {
  isLeaving = true;
  lookIn(0);
});
addEventListener("form:sent", () => {
  isSending = true;
  isCutOff = false; // The form speaks for the connection from here on.
  lookIn(0);
});
addEventListener("form:done", () => {
  isSending = false;
  lookIn(pace());
});

addEventListener("click", moveOn, { capture: true });
addEventListener("keydown", (press) => press.key === "Enter" && moveOn(press), { capture: true });
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

for (const event of ["pointerdown", "keydown"]) addEventListener(event, stir);
for (const event of ["visibilitychange", "online", "offline"]) {
  addEventListener(event, () => {
    stir();
    lookIn(0);
  }, { capture: true });
}
