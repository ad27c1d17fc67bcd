// Text reaches a page only as text nodes, never as markup.

export const $ = (id) => document.getElementById(id);

/** An element. Classes and children that are false, null or empty are left out. */
export function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = [classes].flat().filter(Boolean).join(" ");
  node.append(...children.filter(Boolean));
  return node;
}

export function button(classes, onclick, ...children) {
  return Object.assign(make("button", classes, ...children), { type: "button", onclick });
}

/** Greys a button out. With `disabled` it would drop the keyboard's focus. */
export function enable(node, isEnabled) {
  node.setAttribute("aria-disabled", !isEnabled);
}

/** A bar that is filled to a share of 1. */
export function bar(share) {
  const filled = make("i", "");
  filled.style.width = `${100 * share}%`;
  return make("span", "bar", filled);
}

/** Whether a key is meant for the page, and not for the browser or a field of text. */
export function isShortcut(event) {
  const isTyping = event.target.matches("input:not([type=checkbox]), select, textarea");
  return !(isTyping || event.altKey || event.ctrlKey || event.metaKey);
}

export const signed = (amount) => (amount > 0 ? "+" : "") + amount.toFixed(2);

export const some = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Replaces only the children that differ, so that a click that has begun on one isn't lost. */
export function update(parent, children) {
  const old = [...parent.children];
  for (const [at, child] of children.entries()) {
    if (!old[at]) parent.append(child);
    else if (!old[at].isEqualNode(child)) old[at].replaceWith(child);
  }
  for (const extra of old.slice(children.length)) extra.remove();
}
