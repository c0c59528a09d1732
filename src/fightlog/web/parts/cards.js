// A fighter's card.

import {clamp, el} from "./dom.js";

/** @import {Card, Schemas} from "./types.js" */

/** @param {Schemas["Gauge"]} pool */
export const amount = ({current, maximum}) => (maximum === null ? String(current) : `${current}/${maximum}`);

/** @param {Schemas["Gauge"]} pool @param {boolean} isHealth */
function drawPool(pool, isHealth) {
  const bar = el("i", "");
  if (pool.maximum) bar.style.width = `${clamp(100 * pool.current / pool.maximum, 0, 100)}%`;
  const figures = el("span", "figures", el("span", "", pool.label), " ", el("b", "", amount(pool)));
  return el("span", `pool ${isHealth ? "main" : ""}`, figures, Boolean(pool.maximum) && el("span", "meter", bar));
}

/** @param {Card} card @param {string} classes @param {() => void} [onclick] */
export function drawCard(card, classes, onclick) {
  const pools = card.pools.filter(pool => pool.name !== card.health?.name && (pool.maximum || pool.current));
  const tags = [...card.players, card.auto && "auto"].filter(Boolean).join(", ");
  const effects = card.effects.map(each => el("span", "badge", each.label, each.left && el("small", "", ` ${each.left}`)));
  const node = el(onclick ? "button" : "div", `card ${classes} ${card.standing ? "" : "fallen"}`,
    el("span", "name", card.name),
    el("small", "side", card.side, tags && ` · ${tags}`),
    card.health && drawPool(card.health, true),
    ...pools.map(pool => drawPool(pool, false)),
    card.veiled && el("small", "veil", "numbers hidden"),
    el("span", "badges", !card.standing && el("span", "badge down", "down"), ...effects));
  node.dataset.name = card.name;
  if (onclick) node.addEventListener("click", onclick);
  return node;
}
