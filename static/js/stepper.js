// A count's field: − and + beside it, and the arrow keys. The page's #spoken says each new value.

import { plainDigits } from "./digits.js";
import { openMenu } from "./menus.js";
import { all, html, one } from "./page.js";
import { type } from "./typed.js";

const fieldInSight = () => all(".stepper input").find((input) => input.checkVisibility());

function step(input, by) {
  const count = (Number(plainDigits(input.value.normalize("NFKC")).replace("−", "-")) || 0) + by;
  type(input, (count > 0 ? "+" : count < 0 ? "−" : "") + Math.abs(count));
  one("#spoken").replaceChildren(input.value);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-by]");
  if (button) step(button.parentElement.querySelector("input"), Number(button.dataset.by));
});

// A count can be typed without finding its field first.
addEventListener("keydown", (press) => {
  if (press.ctrlKey || press.altKey || press.metaKey || openMenu()) return;
  const isInField = press.target.matches(".stepper input");
  const input = isInField ? press.target : !press.target.matches("input, select") && fieldInSight();
  const by = { ArrowUp: 1, ArrowDown: -1 }[press.key];
  if (!input) return;
  if (by && (isInField || !one("[data-phase=untimed]"))) {
    press.preventDefault();
    input.focus();
    step(input, by);
    input.select();
  } else if (!isInField && /^[\p{Nd}+−-]$/u.test(press.key) && html.matches(".keys")) {
    input.focus();
  }
});

addEventListener("focusin", ({ target }) => target.matches(".stepper input") && target.select());

addEventListener("page:shown", () => {
  const input = one(".dock .stepper input");
  if (input?.value === "") input.value = "0";
});
