// Chips to tap, and the sum on the button that deals.

import { plainDigits } from "./digits.js";
import { all, html, one } from "./page.js";
import { type } from "./typed.js";

const AS_THE_SERVER_WRITES = { numberingSystem: "latn", useGrouping: "always" };

const fields = () => all("[data-player]");
let chosenPlayer;

// 0 for an empty field, and NaN for what only the server can judge.
function amountIn({ value }) {
  const plain = plainDigits(value);
  return /^(\+?\d+([.,\u066b]0{0,2})?)?$/.test(plain) ? parseInt(plain || 0, 10) : NaN;
}

const isAllowed = (field) => !field.value.trim() || (amountIn(field) >= 1 && amountIn(field) <= field.dataset.most);
const chosen = () => fields().find((field) => field.dataset.player === chosenPlayer) ?? fields()[0];
const after = (field) => fields()[fields().indexOf(field) + 1];

function show() {
  const sum = fields().every(isAllowed) && fields().reduce((total, field) => total + amountIn(field), 0);
  const staked = one("#staked");
  if (!staked) return;
  staked.textContent = sum ? sum.toLocaleString(html.lang, AS_THE_SERVER_WRITES) : "";
  for (const field of fields()) {
    field.parentElement.classList.toggle("chosen", field === chosen());
    field.enterKeyHint = after(field) ? "next" : "go";
  }
  one(".tray").ariaLabel = chosen().ariaLabel;
}

function check(changed) {
  changed.ariaInvalid = isAllowed(changed) ? null : "true";
  show();
}

// A chip never makes a bet smaller, and leaves alone what it cannot read.
function tapped(field, { add = 0, times = 1 }) {
  const amount = amountIn(field);
  if (times === "0") return "";
  const wanted = Math.min(Math.ceil((amount || 0) * times) + Number(add), field.dataset.most);
  const isLoss = Number.isNaN(amount) || (times >= 1 && wanted < amount);
  return isLoss && add !== "Infinity" ? field.value : wanted || "";
}

addEventListener("page:shown", show);

addEventListener("input", ({ target }) => target.matches("[data-player]") && check(target));

for (const event of ["click", "focusin"]) {
  addEventListener(event, ({ target }) => {
    const seat = target.closest?.(".seat")?.dataset.seat;
    const field = seat ? document.getElementById(`bet${seat}`) : target.closest?.(".bet")?.querySelector("input");
    chosenPlayer = field?.dataset.player ?? chosenPlayer;
    show();
  });
}

addEventListener("click", ({ target }) => {
  if (!target.matches(".chip")) return;
  type(chosen(), tapped(chosen(), target.dataset));
});

// Enter deals only from the last field, and not by being held down on the way there.
addEventListener("keydown", (press) => {
  if (press.key !== "Enter" || press.isComposing || !press.target.matches("[data-player]")) return;
  const next = after(press.target);
  if (next || press.repeat) press.preventDefault();
  next?.focus();
  next?.select();
});
