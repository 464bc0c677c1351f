// Asks the server for pages, and has the line in which a page says how that is going.

import { all, announce, one } from "./page.js";

export const PATIENCE_MS = 10000;

export const say = (text) => (one("#connection").textContent = text);
export const words = () => one("#connection").dataset;
const filesOf = (page) => all("link, script", page).map((tag) => tag.outerHTML).join();

// Returns the answer, or null if none came. A proxy's own 5xx page is no answer from the game.
export async function ask(url, options, patience = new AbortController()) {
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const address = response.headers.get("Content-Location") ?? response.url;
    return response.status < 500 || one("#connection", page) ? { status: response.status, page, address } : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export const needsOtherFiles = (page) => filesOf(page) !== filesOf(document);

// A page that needs other files is loaded whole.
export function leavesFor({ page, address }) {
  if (!needsOtherFiles(page)) return false;
  const isSamePage = new URL(address, location).pathname === location.pathname;
  location[isSamePage ? "replace" : "assign"](address);
  announce("page:leaving");
  return true;
}

addEventListener("page:shown", () => say(""));
