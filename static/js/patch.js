// Makes an element like a fresh one, in place. Whatever both have is neither replaced nor moved, so it
// keeps its focus, caret, scroll and typed text, and a fold stays as the player left it.

export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;

  const playersOwn = { DETAILS: "open", INPUT: "aria-invalid" }[old.tagName];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === playersOwn || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }

  // A bet's field is known by its player, since its id changes when somebody leaves.
  const identityOf = (element) => [
    element.tagName,
    element.classList[0],
    element.dataset.player ?? element.id,
    element.dataset.bets,
    element.matches("button") && [element.getAttribute("formaction"), element.value],
  ].join();

  for (const node of [...old.childNodes]) if (!(node instanceof Element)) node.remove();
  const toCome = [...fresh.children].map(identityOf);
  let next = old.firstElementChild;
  const dropUnwanted = () => {
    while (next && !toCome.includes(identityOf(next))) {
      const unwanted = next;
      next = next.nextElementSibling;
      unwanted.remove();
    }
  };
  for (const node of [...fresh.childNodes]) {
    dropUnwanted();
    const identity = node instanceof Element && toCome.shift();
    if (next && identityOf(next) === identity) {
      patch(next, node);
      next = next.nextElementSibling;
    } else {
      old.insertBefore(node, next);
    }
  }
  dropUnwanted();
}
