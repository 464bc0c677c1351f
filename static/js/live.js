// Keeps a page with an invitation up to date, by asking whether its version has moved. It announces
// "page:arriving" before a change made elsewhere is patched in, then "page:shown" and "page:arrived".

import { ask, leavesFor, say, words } from "./connection.js";
import { isNews } from "./effects.js";
import { announce, calm, main, MOMENT_MS } from "./page.js";
import { patch } from "./patch.js";

const PACES = [
  { idleUnder: 2 * 60_000, every: 500 },
  { idleUnder: 10 * 60_000, every: 2000 },
  { idleUnder: Infinity, every: 5000 },
];
const RETRY_MS = 1500;
const RESULT_MS = 1500;

const pace = () => PACES.find(({ idleUnder }) => performance.now() - lastStirred < idleUnder).every;
let lastStirred = performance.now();
let heldUntil = 0;
let [isSending, isLeaving, isCutOff] = [false, false, false];
let timer, question;

// Gives up the question under way, so that its answer can never replace a newer page.
function lookIn(milliseconds) {
  clearTimeout(timer);
  question?.abort();
  question = null;
  if (document.hidden || isSending || isLeaving || !main()?.dataset.changes) return;
  timer = setTimeout(look, Math.max(milliseconds, heldUntil - performance.now()));
}

async function look() {
  const asked = (question = new AbortController());
  const { changes, version, refresh } = main().dataset;
  const hasPage = (answer) => answer?.status === 200 && answer.page.querySelector("main");
  let answer = await ask(`${changes}?${new URLSearchParams({ since: version })}`, {}, asked);
  if (hasPage(answer) && refresh !== undefined) answer = await ask(location.href, {}, asked);
  if (asked !== question) return;

  const wasCutOff = isCutOff;
  isCutOff = answer?.status !== 200;
  if (isCutOff !== wasCutOff) say(isCutOff ? words().cutOff : "");
  lookIn(isCutOff ? Math.max(RETRY_MS, pace()) : pace());
  if (hasPage(answer) && !leavesFor(answer)) show(answer.page);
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
}

function stir() {
  const wasSlow = pace() > PACES[0].every;
  lastStirred = performance.now();
  if (wasSlow) lookIn(0);
}

addEventListener("page:shown", () => {
  lastStirred = performance.now();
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

for (const event of ["pointerdown", "keydown"]) addEventListener(event, stir);
for (const event of ["visibilitychange", "online", "offline"]) {
  addEventListener(event, () => {
    stir();
    lookIn(0);
  }, { capture: true });
}
