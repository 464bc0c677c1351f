// Shortcuts, chips to tap, and guards against a doubled click or key. The game needs none of it.
"use strict";

const SETTLING_MS = 650; // after the turn passes, a repeat would spend somebody else's
const DOUBLE_CLICK_MS = 400;
const SAME_SPOT_PX = 24;
const RETRY_MS = 2000;

const html = document.documentElement;
const find = (selector) => document.querySelector(selector);
const whoseDecision = () => find("main").dataset.whose;

// The click or key that led to this page.
const previous = JSON.parse(sessionStorage.getItem("blackjack-action"));
sessionStorage.removeItem("blackjack-action");
let shownAt = Infinity;
let sentAt = 0;

html.classList.add("script");
html.classList.toggle("keys", localStorage.getItem("blackjack-keys") !== "off");

addEventListener("pageshow", () => {
  shownAt = Date.now();
  sentAt = 0;
});

addEventListener("DOMContentLoaded", () => {
  const keys = find("#keys");
  if (!keys) return;
  keys.checked = html.classList.contains("keys");
  keys.addEventListener("change", () => {
    html.classList.toggle("keys", keys.checked);
    localStorage.setItem("blackjack-keys", keys.checked ? "on" : "off");
  });

  for (const [name, typed] of previous?.bets ?? []) {
    const field = document.getElementById(name);
    if (field) field.value = typed;
  }

  const turn = find("[name=turn]").value;
  html.classList.toggle("seen", sessionStorage.getItem("blackjack-seen") === turn);
  sessionStorage.setItem("blackjack-seen", turn);
});

function turnJustPassed() {
  return previous && previous.whose !== whoseDecision() && Date.now() - shownAt < SETTLING_MS;
}

function repeatsPreviousClick(click) {
  if (!previous || !click.detail) return false;
  const sameSpot = Math.hypot(click.clientX - previous.x, click.clientY - previous.y) < SAME_SPOT_PX;
  const doubleClick = click.detail > 1 && Date.now() - previous.at < DOUBLE_CLICK_MS;
  return sameSpot && (doubleClick || turnJustPassed());
}

function changeBet({ bet, add }) {
  const field = document.getElementById(bet);
  const raised = (parseInt(field.value.normalize("NFKC"), 10) || 0) + Number(add);
  field.value = add ? Math.min(raised, field.dataset.most) : "";
}

addEventListener("click", (click) => {
  const button = click.target.closest("button");
  if (!button) return;
  if (repeatsPreviousClick(click) || Date.now() - sentAt < RETRY_MS) {
    click.preventDefault();
  } else if (button.dataset.bet) {
    changeBet(button.dataset);
  } else {
    sentAt = Date.now();
    const wasMove = Boolean(button.closest(".move"));
    const action = { at: sentAt, x: click.clientX, y: click.clientY, whose: whoseDecision(), wasMove };
    // One player's rebuy should not undo the bets that the others have made ready.
    if (button.matches(".rebuy")) {
      action.bets = [...document.querySelectorAll(".bet input")].map((field) => [field.id, field.value]);
    }
    sessionStorage.setItem("blackjack-action", JSON.stringify(action));
  }
});

addEventListener("keydown", (press) => {
  if (!html.classList.contains("keys") || press.target.matches("input:not([type])")) return;
  if (press.repeat || press.ctrlKey || press.altKey || press.metaKey) return;
  const button = find(`[data-key="${CSS.escape(press.key?.toLowerCase())}"]`);
  if (!button) return;
  press.preventDefault();
  // A first move straight after the deal is no repeat of the key that dealt.
  const followsDeal = button.closest(".move") && !previous?.wasMove;
  if (followsDeal || !turnJustPassed()) button.click();
});
