// A button marked data-prints prints the page.

addEventListener("click", ({ target }) => target.closest("[data-prints]") && print());
