// Chips to tap, the sum on the button that deals, and keeping typed bets until they are staked.
"use strict";
{
  const DRAFT = "blackjack-bets";

  const fields = () => [...document.querySelectorAll("[data-player]")];
  const round = () => document.querySelector("[data-bets]")?.dataset.bets;

  // Every script's digits run from zero to nine, so count back to the start of the run.
  function digitOf(character) {
    let zero = character.codePointAt(0);
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return (character.codePointAt(0) - zero) % 10;
  }

  // 0 for an empty field, and NaN for what only the server can judge.
  function amountIn({ value }) {
    const plain = value.replace(/\p{Nd}/gu, digitOf).replace(/\p{Cf}/gu, "").trim();
    return /^(\+?\d+([.,\u066b]0{0,2})?)?$/.test(plain) ? parseInt(plain || 0, 10) : NaN;
  }

  function showSum() {
    const sum = fields().reduce((total, field) => total + amountIn(field), 0);
    const staked = document.querySelector("#staked");
    if (staked) staked.textContent = sum ? ` for ${sum.toLocaleString("en")}` : "";
  }

  function keep() {
    const typed = Object.fromEntries(fields().map((field) => [field.dataset.player, field.value]));
    tabMemory.set(DRAFT, JSON.stringify({ round: round(), typed }));
    showSum();
  }

  addEventListener("page:shown", () => {
    const draft = JSON.parse(tabMemory.get(DRAFT));
    if (draft && draft.round === round()) {
      for (const field of fields()) field.value = draft.typed[field.dataset.player] ?? field.value;
    }
    showSum();
  });

  addEventListener("input", ({ target }) => target.matches("[data-player]") && keep());

  addEventListener("click", ({ target }) => {
    const { bet, add } = target.dataset;
    if (!bet) return;
    const field = document.getElementById(bet);
    field.value = add ? Math.min((amountIn(field) || 0) + Number(add), field.dataset.most) : "";
    keep();
  });
}
