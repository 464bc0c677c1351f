// The folds in the masthead cover the page, so the keyboard stays in one while it is open.

import { all, one } from "./page.js";

const OPEN = ".masthead > details[open]";

export const openMenu = () => document.activeElement?.closest(OPEN) ?? one(OPEN);

addEventListener("keydown", (press) => {
  const menu = openMenu();
  if (!menu) return;
  if (press.key === "Escape") {
    menu.open = false;
    one("summary", menu).focus();
  } else if (press.key === "Tab") {
    const stops = all("summary, a, :is(button, input):enabled", menu).filter((stop) => stop.checkVisibility());
    if (press.shiftKey) stops.reverse();
    if (menu.contains(press.target) && press.target !== stops.at(-1)) return;
    press.preventDefault();
    stops[0].focus();
  } else if (press.key === "Enter" && press.target.matches(`${OPEN} [type=checkbox]`)) {
    press.preventDefault(); // It would press the form's first button, which may deal.
  }
});

addEventListener("submit", ({ submitter }) => {
  if (!submitter?.closest("#menu details")) one("#menu").open = false;
});
