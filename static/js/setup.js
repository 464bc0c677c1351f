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

addEventListener("change", showDefaults);
addEventListener("page:shown", () => {
  rulesShown = undefined;
  showDefaults();
});
