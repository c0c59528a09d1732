// A fighter's card.

import {clamp, el} from "./dom.js";

/** @import {Card, Schemas} from "./types.js" */

/** @param {Schemas["Gauge"]} pool */
export const amount = ({current, maximum}) => (maximum === null ? String(current) : `${current}/${maximum}`);

/** @param {Schemas["Gauge"]} pool @param {boolean} isHealth */
function drawPool(pool, isHealth) {
  const bar = el("i", "");
  if (pool.maximum) bar.style.width = `${clamp((100 * pool.current) / pool.maximum, 0, 100)}%`;
  const figures = el("span", "figures", el("span", "", pool.label), " ", el("b", "", amount(pool)));
  return el("span", `pool ${isHealth ? "main" : ""}`, figures, Boolean(pool.maximum) && el("span", "meter", bar));
}

/** @param {Card} card @param {string} classes @param {() => void} [onclick] */
export function drawCard(card, classes, onclick) {
  const pools = card.pools.filter(pool => pool.name !== card.health?.name && (pool.maximum || pool.current));
  const tags = [...card.players, card.auto && "auto"].filter(Boolean).join(", ");
  const effects = card.effects.map(each =>
    el("span", "badge", each.label, each.left && el("small", "", ` ${each.left}`)),
  );
  const node = el(
    onclick ? "button" : "div",
    `card ${classes} ${card.standing ? "" : "fallen"}`,
    el("span", "name", card.name),
    el("small", "side", card.side, tags && ` · ${tags}`),
    card.health && drawPool(card.health, true),
    ...pools.map(pool => drawPool(pool, false)),
    card.veiled && el("small", "veil", "numbers hidden"),
    el("span", "badges", !card.standing && el("span", "badge down", "down"), ...effects),
  );
  node.dataset.name = card.name;
  if (onclick) node.addEventListener("click", onclick);
  return node;
}

/** Whatever is empty, false or 0 is left out. @param {unknown} value @returns {string} */
function inWords(value) {
  if (Array.isArray(value))
    return value
      .map(each => (typeof each === "object" ? inWords(each) : String(each)))
      .filter(Boolean)
      .join(typeof value[0] === "object" ? "; " : ", ");
  if (typeof value !== "object" || value === null) return value === true ? "yes" : value ? String(value) : "";
  return Object.entries(value)
    .flatMap(([name, each]) =>
      inWords(each) ? [name === "name" ? inWords(each) : `${name.replaceAll("_", " ")} ${inWords(each)}`] : [],
    )
    .join(", ");
}

/** @param {Record<string, unknown>} values */
export const drawSheet = values =>
  el(
    "dl",
    "sheet",
    ...Object.entries(values).flatMap(([name, value]) =>
      inWords(value) ? [el("dt", "", name.replaceAll("_", " ")), el("dd", "", inWords(value))] : [],
    ),
  );
