// The counting drills' deck, shown one card at a time. Without this script the deck's page is its
// untimed form, with every card laid out.

import { browserMemory } from "./memory.js";
import { all, one } from "./page.js";

const PACE = "blackjack-count-pace";
const AT_CHECKPOINT_MS = 600; // a press meant for one more card must not answer

const say = (text) => one("#spoken").replaceChildren(text);
const isTouch = matchMedia("(pointer: coarse)");

// The deck's phases are untimed, ready, dealing, paused and checkpoint.
let shown, timer, since, elapsed, stoppedAt;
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
}

function holdCard() {
  enter("dealing");
  if (!isByPress()) timer = setTimeout(advance, Number(one("#pace").value));
}

function showNextCard() {
  const card = cards()[shown++];
  for (const old of all(".showing")) old.classList.remove("showing");
  for (const part of [card, card.closest(".stretch")]) part.classList.add("showing");
  one("#dealt").value = shown;
  say(card.getAttribute("aria-label"));
  holdCard();
}

function advance() {
  if (one(".card.showing").nextElementSibling) return showNextCard();
  enter("checkpoint");
  stoppedAt = performance.now();
  one("[name=milliseconds]").value = Math.round(elapsed);
  const input = one(".showing input");
  input.value = one(".stretch.showing").previousElementSibling?.querySelector(".stepper input")?.value ?? "0";
  // On a phone, focus in the field would raise a keyboard over − and +.
  if (isTouch.matches) one(".showing label").focus();
  else input.focus();
}

function pause() {
  if (phase() === "dealing") enter("paused");
}

function getReady() {
  one("[name=milliseconds]").value = "";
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
  getReady();
});
