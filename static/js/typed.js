// Every form gets back what a person changed in it, for as long as the tab lives. A draft goes once
// the server has taken the form, or its subject has moved on: the form's data-subject, or else its token.

import { tabMemory } from "./memory.js";
import { all } from "./page.js";

const ASKED = "typed-asked";

const read = (key) => JSON.parse(tabMemory.get(key) || "{}");
const keyOf = (form) => `typed:${form.getAttribute("action")}`;
const subjectOf = (form) => form.dataset.subject ?? form.elements.turn?.value ?? "";
// A bet is known by its player, since its name changes when somebody leaves.
const nameOf = (field) => field.dataset.player ?? field.name;
let lastSent;

function draftOf(form) {
  const { subject, typed } = read(keyOf(form));
  return subject === subjectOf(form) ? typed : {};
}

// Fills in a field on a person's behalf, which counts as typing.
export function type(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("input", ({ target: field }) => {
  const { form } = field;
  if (!form || !field.name) return;
  const typed = { ...draftOf(form), [nameOf(field)]: field.value };
  tabMemory.set(keyOf(form), JSON.stringify({ subject: subjectOf(form), typed }));
});

addEventListener("submit", ({ target: form }) => {
  lastSent = keyOf(form);
  if (form.method === "get") tabMemory.set(ASKED, JSON.stringify({ key: lastSent, from: location.href }));
});

// Such a link leads to a page about what is chosen in its form.
addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-with-form]");
  if (link) link.search = new URLSearchParams(new FormData(link.closest("form")));
});

addEventListener("form:taken", () => tabMemory.set(lastSent, ""));

addEventListener("page:shown", () => {
  // The browser itself sends a GET form, so only arriving elsewhere shows that it got through.
  const { key, from } = read(ASKED);
  if (key && from !== location.href) tabMemory.set(key, "");
  if (key) tabMemory.set(ASKED, "");

  for (const field of all("form input[name]")) {
    const [value, isRadio] = [draftOf(field.form)[nameOf(field)], field.type === "radio"];
    if (value === undefined || (isRadio && value !== field.value)) continue;
    if (isRadio) field.checked = true;
    else if (field.value !== value) field.value = value;
    const isChanged = isRadio ? !field.defaultChecked : value !== field.defaultValue;
    if (isChanged) field.closest("details:not(.learner)")?.setAttribute("open", "");
  }
});
