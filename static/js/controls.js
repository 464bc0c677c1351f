// The buttons in .acts: their keys, and the rest that stops a doubled press, or one aimed at a button
// that another screen has just changed, from making a move.

import { browserMemory } from "./memory.js";
import { openMenu } from "./menus.js";
import { all, calm, html, main, MOMENT_MS, one } from "./page.js";

const AFTER_PRESS_MS = 500;
const AFTER_ARRIVAL_MS = 500;
const AFTER_TURN_PASSES_MS = 650;
const ONE_CARD_MS = 300;

const reasons = new Map(); // why the buttons rest, with the timer that ends each
let whose, offerBefore;

function showRest() {
  html.classList.toggle("resting", reasons.size > 0);
  for (const button of all(".acts button:enabled")) {
    button.ariaDisabled = reasons.size ? "true" : null;
  }
}

function rest(reason, milliseconds) {
  clearTimeout(reasons.get(reason));
  reasons.set(reason, milliseconds && setTimeout(wake, milliseconds, reason));
  showRest();
}

function wake(reason) {
  reasons.delete(reason);
  showRest();
}

// What a press would do, and where. At the table, that depends on the position too.
function offer() {
  const buttons = all(".acts button:enabled").map((button) => {
    const { x, y, width } = button.getBoundingClientRect();
    return [button.formAction, button.value, button.textContent, [x, y, width].map(Math.round)];
  });
  return [one(".game [name=turn]")?.value, buttons].join();
}

// While the dealer or a computer plays, a press shows the result at once, and then leaves time to read it.
function hurry() {
  const ending = one(":is([data-state=over], [data-meanwhile]) .headline")?.getAnimations() ?? [];
  if (reasons.has("press") || !ending.length) return;
  html.classList.add("seen");
  dispatchEvent(new Event("page:hurried"));
  rest("turn", AFTER_TURN_PASSES_MS);
}

// A layout with other letters, or an IME, goes by the key's place; a Latin one, by its letter.
function letterOf({ key = "", code }) {
  const isForeign = /^(\P{ASCII}+|Process)$/u.test(key) && !/^\p{Script=Latin}$/u.test(key);
  return isForeign ? code.replace("Key", "") : key.toUpperCase();
}

html.classList.toggle("keys", browserMemory.get("blackjack-keys") !== "off");
rest("arrival");

addEventListener("form:sent", () => {
  rest("answer");
  rest("press", AFTER_PRESS_MS);
});
addEventListener("form:done", () => wake("answer"));
addEventListener("page:arriving", () => (offerBefore = offer()));
addEventListener("page:arrived", () => offer() !== offerBefore && rest("change", AFTER_TURN_PASSES_MS));
addEventListener("DOMContentLoaded", () => rest("arrival", AFTER_ARRIVAL_MS));

addEventListener("page:shown", () => {
  const now = main().dataset;
  const settling = Math.min(now.settles * MOMENT_MS, calm.matches ? ONE_CARD_MS : Infinity);
  const hasPassed = whose ? whose !== now.whose : whose === "" && settling;
  if (hasPassed) rest("turn", settling + AFTER_TURN_PASSES_MS);
  whose = now.whose;
  showRest();
  one("#keys")?.toggleAttribute("checked", html.classList.contains("keys"));
  // iOS sends a tap on plain content only to a listener on that content.
  for (const part of all(".felt, .dock")) part.addEventListener("click", hurry);
});

addEventListener("click", (click) => {
  if (!reasons.size || !click.target.closest(".acts button")) return;
  click.preventDefault();
  click.stopPropagation();
  hurry();
}, { capture: true });

// The tap that closes a menu may be doubled, over a button.
addEventListener("click", ({ target }) => {
  if (target.closest(".masthead > [open] > summary")) rest("arrival", AFTER_ARRIVAL_MS);
});

addEventListener("keydown", (press) => {
  if (press.repeat || press.isComposing || press.ctrlKey || press.altKey || press.metaKey) return;
  if (openMenu()) return;
  const isTyping = press.target.matches("input:not([type=checkbox], [type=radio]), select, textarea");
  const button = one(`[aria-keyshortcuts="${CSS.escape(letterOf(press))}"]`);
  if (isTyping || !button || !html.classList.contains("keys")) return hurry();
  press.preventDefault();
  button.click();
});

addEventListener("change", ({ target }) => {
  if (target.id !== "keys") return;
  html.classList.toggle("keys", target.checked);
  browserMemory.set("blackjack-keys", target.checked ? "on" : "off");
});
