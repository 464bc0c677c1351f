// The counting drills' deck, shown one card at a time. Without this script the deck's page is its
// untimed form, with every card laid out.

import { browserMemory } from "./memory.js";
import { all, one } from "./page.js";
import { type } from "./typed.js";

const PACE = "blackjack-count-pace";
const AT_CHECKPOINT_MS = 600; // a press meant for one more card must not answer

const say = (text) => one("#spoken").replaceChildren(text);
const isTouch = matchMedia("(pointer: coarse)");

// The deck's phases are untimed, ready, dealing, paused and checkpoint.
let shown, timer, since, elapsed;
let stoppedAt = -Infinity;
const phase = () => one("[data-phase]")?.dataset.phase;
const cards = () => all(".stretch .card");
const isByPress = () => one("#pace").value === "press";

function enter(name) {
  clearTimeout(timer);
  if (phase() === "dealing") elapsed += performance.now() - since;
  since = performance.now();
  one("main").dataset.phase = name;
  const label = name === "dealing" && isByPress() ? "next" : name;
  const words = one("#deal").dataset[label];
  if (words) one("#deal span").textContent = words;
  const isLast = name === "untimed" || shown === cards().length;
  one("#check span").textContent = one("#check").dataset[isLast ? "last" : "more"];
  // The place in the deck is kept with the answers, as fields of the form.
  type(one("[name=place]"), `${shown} ${name}`);
  type(one("[name=milliseconds]"), shown ? Math.round(elapsed) : "");
}

function holdCard() {
  enter("dealing");
  if (!isByPress()) timer = setTimeout(advance, Number(one("#pace").value));
}

function showCard() {
  const card = cards()[shown - 1];
  for (const old of all(".showing")) old.classList.remove("showing");
  for (const part of [card, card.closest(".stretch")]) part.classList.add("showing");
  one("#dealt").value = shown;
  return card;
}

function showNextCard() {
  shown++;
  say(showCard().getAttribute("aria-label"));
  holdCard();
}

function advance() {
  if (one(".card.showing").nextElementSibling) return showNextCard();
  enter("checkpoint");
  stoppedAt = performance.now();
  const input = one(".showing input");
  type(input, one(".stretch.showing").previousElementSibling?.querySelector(".stepper input")?.value ?? "0");
  // On a phone, focus in the field would raise a keyboard over − and +.
  if (isTouch.matches) one(".showing label").focus();
  else input.focus();
}

function pause() {
  if (phase() === "dealing") enter("paused");
}

function getReady() {
  shown = 0;
  enter(one("#pace").value === "untimed" ? "untimed" : "ready");
  elapsed = 0;
}

addEventListener("click", (click) => {
  if (click.target.closest("#deal")) {
    if (phase() === "ready") showNextCard();
    else if (phase() === "paused") holdCard();
    else if (phase() === "dealing") isByPress() ? advance() : enter("paused");
  } else if (click.target.closest("#check") && phase() === "checkpoint") {
    const isEarly = performance.now() - stoppedAt < AT_CHECKPOINT_MS;
    const isAnswered = !isEarly && one(".showing input").reportValidity();
    if (isAnswered && shown === cards().length) return;
    click.preventDefault();
    if (!isAnswered) return;
    showNextCard();
    one("#deal").focus();
  }
});

addEventListener("change", ({ target }) => {
  if (target.id !== "pace") return;
  browserMemory.set(PACE, target.value);
  if (phase() === "untimed" || target.value === "untimed") getReady();
  else pause();
});

addEventListener("focusin", ({ target }) => target.id === "pace" && pause());
document.addEventListener("visibilitychange", pause);
addEventListener("toggle", pause, { capture: true });

addEventListener("page:shown", () => {
  clearTimeout(timer);
  one(".slip")?.scrollIntoView({ block: "nearest" });
  // A refused deck stays laid out, with what was typed.
  if (!one("#pace")) return;
  const chosen = browserMemory.get(PACE);
  if (all("#pace option").some(({ value }) => value === chosen)) one("#pace").value = chosen;
  const [place, left] = one("[name=place]").value.split(" ");
  shown = Number(place);
  if (!shown || one("#pace").value === "untimed") return getReady();
  elapsed = Number(one("[name=milliseconds]").value);
  showCard();
  enter(left === "checkpoint" ? left : "paused");
});
