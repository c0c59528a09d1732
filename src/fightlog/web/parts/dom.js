// Building elements. Whatever came from a log goes in as a text node, never as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */

/** @param {Child[]} children */
export const present = children =>
  children.flatMap(child => (child || child === 0 ? [typeof child === "number" ? String(child) : child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Partial<Omit<HTMLElementTagNameMap[K], "style">>} properties Or just the classes.
 * @param {...Child} children
 */
export function el(tag, properties, ...children) {
  const node = Object.assign(
    document.createElement(tag),
    typeof properties === "string" ? {className: properties} : properties,
  );
  node.append(...present(children));
  return /** @type {HTMLElementTagNameMap[K]} */ (node);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Child} children */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...present(children));
  return node;
}

/** @param {Element} node @param {...Child} children */
export const refill = (node, ...children) => node.replaceChildren(...present(children));

/** @param {Child} label @param {() => unknown} onclick @param {string} [className] @param {string} [ariaLabel] */
export const button = (label, onclick, className = "", ariaLabel) =>
  el(
    "button",
    {type: "button", className, onclick: () => void onclick(), ...(ariaLabel && {ariaLabel, title: ariaLabel})},
    label,
  );

/** @param {string} summary @param {...Child} children */
export const folded = (summary, ...children) => el("details", "", el("summary", "", summary), ...children);

/** Its content is built when it first opens. @param {Child} summary @param {() => Child} build */
export function foldedLazily(summary, build) {
  const details = el("details", "", el("summary", "", summary));
  const open = () => details.childElementCount === 1 && details.append(...present([build()]));
  details.firstElementChild?.addEventListener("click", open);
  details.addEventListener("toggle", open);
  return details;
}

/** @param {string} title @param {...Child} children */
export const section = (title, ...children) => el("section", "", el("h2", "", title), ...children);

/** @param {string} text */
export const capital = text => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} share */
export const percent = share => `${Math.round(100 * share)}%`;

/** @param {string[]} names */
export const listed = names =>
  names.length > 4
    ? `${names.slice(0, 3).join(", ")} and ${names.length - 3} more`
    : new Intl.ListFormat("en").format(names);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
