// A button marked data-prints prints the page.
"use strict";

addEventListener("click", ({ target }) => target.closest("[data-prints]") && print());
