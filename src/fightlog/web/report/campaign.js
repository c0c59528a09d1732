// A campaign: its fights, and each character's wounds and rulings over time.

import {drawCard} from "../parts/cards.js";
import {HealthChart} from "../parts/charts.js";
import {outcomeOf} from "../parts/comparison.js";
import {el, folded, foldedLazily, section} from "../parts/dom.js";
import {FightRecord} from "../parts/record.js";
import {Pane, drawHeading} from "./pane.js";

/** @import {Part} from "./pane.js" */
/** @import {Schemas} from "../parts/types.js" */
/** @typedef {Part & {lives: Record<string, Schemas["Happening"][]>, rulings: Schemas["Ruling"][]}} Saga */

/** @param {Saga} saga @param {string} log @param {number} entry */
const placeOf = (saga, log, entry) =>
  log === saga.timeline.name
    ? el("small", "", "between fights")
    : el("a", {href: `#${new URLSearchParams({fight: log, entry: String(entry)})}`}, `${log}, entry ${entry}`);

/** @param {Saga} saga @param {Schemas["Ruling"][]} rulings */
const drawRulings = (saga, rulings) =>
  el(
    "ul",
    "life",
    ...rulings.map(({log, entry, line, taken_back: takenBack}) =>
      el("li", takenBack ? "taken-back" : "", el("code", "told", line), placeOf(saga, log, entry)),
    ),
  );

/** @param {Saga} saga @param {FightRecord} roster @param {FightRecord[]} records All of its logs. @param {Schemas["TurnCard"]} card */
function drawLife(saga, roster, records, card) {
  const chart = new HealthChart(roster, () => {}),
    life = saga.lives[card.name] ?? [];
  const rulings = saga.rulings.filter(({log, entry}) =>
    records.find(each => each.about.name === log)?.frames[entry]?.about.includes(card.name),
  );
  chart.show(card.name);
  chart.point(roster.last);
  return el(
    "section",
    "character",
    drawCard(card, roster.color(card.side)),
    chart.node,
    foldedLazily(`Wounds and healing (${life.length})`, () =>
      el(
        "ul",
        "life",
        ...life.map(({day, log, entry, text, kind}) =>
          el(
            "li",
            "",
            el("span", kind === "damaged" ? "harm" : kind === "healed" ? "relief" : "", `Day ${day}: ${text}`),
            placeOf(saga, log, entry),
          ),
        ),
      ),
    ),
    folded(`Rulings (${rulings.length})`, drawRulings(saga, rulings)),
  );
}

/** @param {Saga} saga @param {Part[]} parts @param {FightRecord[]} records @param {(pane: Pane) => void} onPane A fight has been opened. */
export function drawCampaign(saga, parts, records, onPane) {
  const roster = new FightRecord(saga.timeline);
  const fights = parts.map((part, at) => {
    const details = foldedLazily(
      el("span", "", el("b", "", part.timeline.title), ` · ${part.timeline.name} · ${outcomeOf(records[at])}`),
      () => {
        const pane = new Pane(part, records[at]);
        queueMicrotask(() => onPane(pane));
        return pane.node;
      },
    );
    details.dataset.fight = part.timeline.name;
    return details;
  });
  return el(
    "article",
    "pane campaign",
    drawHeading(saga),
    section(`Fights (${fights.length})`, ...fights),
    el(
      "div",
      "characters",
      ...roster.roster(roster.last).map(card => drawLife(saga, roster, [roster, ...records], card)),
    ),
    section(`All rulings (${saga.rulings.length})`, drawRulings(saga, saga.rulings)),
  );
}
