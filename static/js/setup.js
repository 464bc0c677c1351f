// Keeps the set-up form's defaults in step with its choices. The server takes the same ones for empty fields.

import { all, one } from "./page.js";

const chosen = (name) => one(`[name=${name}]:checked`)?.value;
let rulesShown;

function showDefaults() {
  const rules = chosen("rules");
  for (const field of rules === rulesShown ? [] : all("[data-classic]")) {
    if (["", field.dataset[rulesShown]].includes(field.value)) field.value = field.dataset[rules] ?? "";
  }
  rulesShown = rules;

  const people = chosen("seats") - chosen("computers");
  const computers = one(".names").dataset.computers.split("\n");
  all(".names input").forEach((field, seat) => {
    field.placeholder = computers[seat - people] ?? field.dataset.person;
  });
}

// One seat is always a person's, so the other of the two choices gives way.
function keepSeatForPerson({ target }) {
  if (chosen("seats") - chosen("computers") > 0) return;
  if (target.name === "computers") one(`[name=seats][value="${Number(target.value) + 1}"]`).click();
  if (target.name === "seats") one(`[name=computers][value="${target.value - 1}"]`).click();
}

addEventListener("change", keepSeatForPerson);
addEventListener("change", showDefaults);
addEventListener("page:shown", () => {
  rulesShown = undefined;
  showDefaults();
});
