// What every script needs of the page.

export const MOMENT_MS = 100; // the unit of the moments that the server gives
export const html = document.documentElement;
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const main = () => one("main");
export const announce = (name) => dispatchEvent(new Event(name));
