// A form marked data-keeps-typed gets back what was typed and chosen in it, after a look at another
// page or a reload. That lasts until it is sent, or the attribute's value changes.

import { tabMemory } from "./memory.js";
import { one } from "./page.js";

const keptForm = () => one("form[data-keeps-typed]");
const inputsOf = (form) => [...form.querySelectorAll("input:not([type=hidden])")];
const keyOf = (form) => `typed:${form.getAttribute("action")}`;
const forget = () => keptForm() && tabMemory.set(keyOf(keptForm()), "");

function remember() {
  const form = keptForm();
  if (!form) return;
  // A refused form has what was typed as its defaults.
  const isTyped = (input) => input.value !== input.defaultValue || one(".problems");
  const filled = inputsOf(form).filter((input) => (input.type === "radio" ? input.checked : isTyped(input)));
  const typed = Object.fromEntries(filled.map(({ name, value }) => [name, value]));
  tabMemory.set(keyOf(form), JSON.stringify({ version: form.dataset.keepsTyped, typed }));
}

function restore() {
  const form = keptForm();
  const { version, typed } = JSON.parse((form && tabMemory.get(keyOf(form))) || "{}");
  if (!typed || version !== form.dataset.keepsTyped) return;
  for (const input of inputsOf(form).filter(({ name }) => name in typed)) {
    if (input.type !== "radio") input.value = typed[input.name];
    else if (input.value === typed[input.name]) input.checked = true;
    const isChanged = input.value !== input.defaultValue || input.checked !== input.defaultChecked;
    if (isChanged) input.closest("details")?.setAttribute("open", "");
  }
}

addEventListener("input", remember);
addEventListener("page:shown", restore);
addEventListener("form:sent", forget);
addEventListener("submit", ({ target }) => target.method === "get" && forget());
addEventListener("form:done", remember); // The page is still here, so the form was not taken.
