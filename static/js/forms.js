// Sends forms with fetch. The server still renders every page; a form marked data-in-place gets its
// answer put where it stood. Other scripts listen for "form:sent", "form:done" and "page:shown".

import { all, announce, html, main, one } from "./page.js";

const SLOW_MS = 400;
const PATIENCE_MS = 10000;
const RETRY_MS = 2000;

export const say = (text) => (one("#connection").textContent = text);
export const words = () => one("#connection").dataset;
// All that this browser's presses can change.
const stateOf = (page) => page.querySelector("[name=turn]")?.value + page.querySelector("main")?.dataset.own;
const filesOf = (page) => [...page.querySelectorAll("link, script")].map((tag) => tag.outerHTML).join();
let busy = false;

// The answer, or null if none came or the server could not say what happened.
export async function ask(url, options, patience = new AbortController()) {
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const address = response.headers.get("Content-Location") ?? response.url;
    return response.status < 500 ? { status: response.status, page, address } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// The move may have been made all the same, so look rather than guess or send it again.
async function findOut({ since }) {
  say(words().asking);
  let answer;
  while (!(answer = await ask(since ? `?since=${since.value}` : location.href))) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  const notice = Object.assign(document.createElement("span"), { className: "notice" });
  notice.dataset.notice = "";
  notice.textContent = stateOf(answer.page) === stateOf(document) ? words().notCounted : words().counted;
  answer.page.querySelector("#status")?.prepend(notice);
  return answer;
}

// A page that needs other files is loaded whole.
export function leavesFor({ page, address }) {
  if (filesOf(page) === filesOf(document)) return false;
  const isSamePage = new URL(address, location).pathname === location.pathname;
  location[isSamePage ? "replace" : "assign"](address);
  announce("page:leaving");
  return true;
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
  main().replaceWith(fresh);
  announce("page:shown");
  scrollTo(scrollX, scrollY);
  news?.focus({ preventScroll: !news.matches("[role=alert]") });
}

async function send(form, button) {
  const inPlace = "inPlace" in form.dataset;
  const slow = setTimeout(say, SLOW_MS, words().waiting);
  let answer = await ask(button?.getAttribute("formaction") ?? form.getAttribute("action"), {
    method: "POST",
    body: new URLSearchParams(new FormData(form, button)),
    headers: inPlace ? { Prefer: "return=representation" } : {},
  });
  clearTimeout(slow);
  if (inPlace) answer ??= await findOut(form.elements);
  say("");
  if (!answer) {
    say(words().lost);
  } else if (answer.status > 400) {
    say([...answer.page.querySelectorAll("main > p:not(:last-child)")].map((p) => p.textContent).join(" "));
  } else if (inPlace || answer.status === 400) {
    if (!leavesFor(answer)) show(answer);
  } else {
    announce("form:taken");
    location.assign(answer.address);
    await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)); // busy until it has left
  }
}

html.classList.add("script");

addEventListener("submit", async (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  if (busy) return;
  busy = true;
  if (!event.submitter?.closest("#menu details")) one("#menu").open = false;
  announce("form:sent");
  await send(event.target, event.submitter);
  busy = false;
  announce("form:done");
});

addEventListener("keydown", ({ key }) => {
  const menu = one("#menu[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

addEventListener("DOMContentLoaded", () => {
  // Back and Reload must not bring old news again.
  if (/^\?(notice|since)=/.test(location.search)) history.replaceState(null, "", location.pathname);
  announce("page:shown");
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
