// Sends forms with fetch. The server still renders every page; a form marked data-in-place gets its
// answer put where it stood. Other scripts listen for "form:sent", "form:done" and "page:shown".

import { ask, leavesFor, needsOtherFiles, PATIENCE_MS, say, words } from "./connection.js";
import "./menus.js";
import { all, announce, html, main } from "./page.js";

const SLOW_MS = 400;
const RETRY_MS = 2000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let busy = false;
let isLeftToTheBrowser = false;

// Only the server knows whether a form has counted. Its token lets it count once, so it is sent until answered.
async function deliver(url, body, headers) {
  const slow = setTimeout(say, SLOW_MS, words().slow);
  let answer;
  while (!(answer = await ask(url, { method: "POST", body, headers }))) {
    headers = { ...headers, "Sent-Again": "yes" };
    await pause(RETRY_MS);
  }
  clearTimeout(slow);
  say("");
  return answer;
}

function show({ page }) {
  const [fresh, { scrollX, scrollY }] = [page.querySelector("main"), window];
  for (const { id } of all("details[id][open]")) {
    page.getElementById(id)?.setAttribute("open", "");
  }
  // Focus is what makes a screen reader tell the news, so nothing else may announce it.
  const news = fresh.querySelector("[autofocus]");
  news?.removeAttribute("autofocus");
  document.title = page.title;
  if (fresh.dataset.address) history.replaceState(null, "", fresh.dataset.address);
  main().replaceWith(fresh);
  announce("page:shown");
  scrollTo(scrollX, scrollY);
  news?.focus({ preventScroll: !news.matches("[role=alert]") });
}

async function send(form, button) {
  const inPlace = "inPlace" in form.dataset;
  const answer = await deliver(
    button?.getAttribute("formaction") ?? form.getAttribute("action"),
    new URLSearchParams(new FormData(form, button)),
    inPlace ? { Prefer: "return=representation" } : {},
  );
  if (answer.status > 400) {
    const causes = all("main > p:not(:last-child)", answer.page).map((cause) => cause.textContent);
    say(causes.join(" ") || answer.page.title);
  } else if (answer.status === 400 && needsOtherFiles(answer.page)) {
    // Loading its address would lose the errors. The form changed nothing, so it can be sent again.
    announce("form:taken");
    isLeftToTheBrowser = true;
    form.requestSubmit(button);
    isLeftToTheBrowser = false;
    await pause(PATIENCE_MS);
  } else if (inPlace || answer.status === 400) {
    if (!leavesFor(answer)) show(answer);
  } else {
    if (!new URL(answer.address).searchParams.has("notice")) announce("form:taken");
    location.assign(answer.address);
    await pause(PATIENCE_MS); // busy until it has left
  }
}

html.classList.add("script");

addEventListener("submit", async (event) => {
  if (event.target.method !== "post" || isLeftToTheBrowser) return;
  event.preventDefault();
  if (busy) return;
  busy = true;
  announce("form:sent");
  await send(event.target, event.submitter);
  busy = false;
  announce("form:done");
});

addEventListener("DOMContentLoaded", () => {
  // Back and Reload must not bring old news again.
  if (/^\?(notice|since)=/.test(location.search)) history.replaceState(null, "", location.pathname);
  announce("page:shown");
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
