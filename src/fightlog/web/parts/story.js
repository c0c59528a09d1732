// The story: one row for each action, with its reactions folded in, that opens to its explanation.

import {button, el, folded, foldedLazily, listed, refill} from "./dom.js";

/** @import {Action, FightRecord} from "./record.js" */
/** @import {Child} from "./dom.js" */

const ROWS_AT_ONCE = 40;
const MARK_WORDS = new Map([
  ["ruling", "ruling"],
  ["reveal", "ruling"],
  ["undo", "undo"],
  ["branch", "branch"],
  ["adoption", "adoption"],
  ["correction", "correction"],
  ["corrected", "correction"],
]);

/** What was declared and what came of it. The dice are left to the explanation, unless they are all. @param {Action} action */
export function linesOf({frames}) {
  const all = frames.flatMap(frame => frame.story),
    told = all.filter(line => line.tone !== "dice");
  return told.length ? told : all;
}

/** @param {Action} action */
const fallsOf = ({frames}) => frames.flatMap(frame => frame.falls);

/** Each rule is quoted once, and only on request. @param {Action} action @param {Child[]} tools */
function drawWhy({frames, first, last}, tools) {
  const results = frames.flatMap(frame => frame.why.results).filter(each => each.sums.length),
    rolls = frames.flatMap(({why}) => [...why.rolls, ...why.afterward.filter(each => each.sums.length)]),
    rules = [...new Set(frames.flatMap(frame => frame.why.rules))];
  const end = frames[frames.length - 1];
  return el(
    "div",
    "why",
    ...results.map(each => el("p", "", each.text)),
    ...rolls.map(each => el("p", "sum", each.text)),
    rules.length > 0 &&
      folded(
        rules.length > 1 ? `The ${rules.length} rules behind it` : "The rule behind it",
        ...rules.map(rule => el("p", "rule", rule)),
      ),
    folded(
      first === last ? `Entry ${first} in the log` : `Entries ${first} to ${last} in the log`,
      ...frames.map(frame => el("code", "", `${frame.entry}  ${frame.line}`)),
      el("small", "receipt", `${end.time.slice(0, 19).replace("T", " ")} UTC · receipt ${end.receipt}`),
    ),
    el("div", "row", ...tools),
  );
}

export class Story {
  #list = el("ol", "story");
  /** @type {Map<Action, {node: HTMLLIElement, drawn: string}>} */ #rows = new Map();
  /** @type {Action[] | null} Those that the filter lets through, if there is one. */ #found = null;
  #window = {from: 0, to: 0};
  #wanted = {fighter: "", words: "", keyOnly: false};
  #searched = 0;
  /** @type {Action | undefined} */ #current;

  /** @param {FightRecord} record @param {(action: Action) => Child[]} tools For an open row. @param {(action: Action) => void} [onOpen] */
  constructor(record, tools, onOpen) {
    this.record = record;
    this.tools = tools;
    this.onOpen = onOpen;
    this.node = el("div", {className: "scroll", tabIndex: 0, role: "log", ariaLabel: "The story"}, this.#list);
  }

  /** @param {{fighter: string, words: string, keyOnly: boolean}} wanted */
  filter(wanted) {
    this.#wanted = {...wanted, words: wanted.words.trim().toLowerCase()};
    this.#found = wanted.fighter || this.#wanted.words || wanted.keyOnly ? [] : null;
    this.#searched = 0;
    this.#window = {from: 0, to: 0};
  }

  /** @param {Action} action */
  #fits(action) {
    const {fighter, words, keyOnly} = this.#wanted;
    return (
      (!fighter || action.frames.some(frame => frame.about.includes(fighter))) &&
      (!keyOnly || action.frames.some(frame => frame.mark || frame.falls.length)) &&
      (!words ||
        action.frames.some(frame =>
          [frame.line, ...frame.story.map(line => line.text)].join(" ").toLowerCase().includes(words),
        ))
    );
  }

  /** Only a window of rows is in the page. @param {number} entry @param {boolean} scroll Bring its row into view. */
  show(entry, scroll) {
    const {actions, places} = this.record;
    for (; this.#found && this.#searched < actions.length; this.#searched++)
      if (this.#fits(actions[this.#searched])) this.#found.push(actions[this.#searched]);
    const all = this.#found ?? actions,
      at = this.#found ? this.#found.findLastIndex(action => action.first <= entry) : places[entry];
    const {from, to} = this.#window;
    if (at < from || at >= to) {
      const grows = to > 0 && at >= to && at - from < 5 * ROWS_AT_ONCE;
      this.#window = {from: grows ? from : Math.max(0, at - ROWS_AT_ONCE), to: at + ROWS_AT_ONCE};
    }
    this.#current = this.record.actionAt(entry);
    this.#draw(all);
    if (scroll) this.#reveal(all.slice(this.#window.from, at + 1).findLast(action => this.#rows.has(action)));
  }

  /** @param {number} entry */
  open(entry) {
    const row = this.#rows.get(this.record.actionAt(entry))?.node;
    row?.querySelector("details")?.setAttribute("open", "");
    row?.scrollIntoView({block: "center"});
  }

  /** It scrolls its own box, and never the page. @param {Action | undefined} action */
  #reveal(action) {
    const row = action && this.#rows.get(action)?.node,
      box = this.node;
    if (!row) return;
    const bottom = row.offsetTop + row.offsetHeight + 8 - box.clientHeight;
    box.scrollTop = Math.min(
      Math.max(box.scrollTop, bottom),
      Math.max(row.offsetTop - 8, action === this.record.actions.at(-1) ? bottom : 0),
    );
  }

  /** @param {Action[]} all */
  #draw(all) {
    const {from, to} = this.#window,
      old = this.#rows;
    this.#rows = new Map();
    for (const action of all.slice(from, to).filter(each => linesOf(each).length)) {
      const drawn = `${action.last} ${action.takenBack}`,
        kept = old.get(action);
      const node = kept?.drawn === drawn ? kept.node : this.#drawRow(action);
      node.ariaCurrent = action === this.#current ? "step" : null;
      this.#rows.set(action, {node, drawn});
    }
    /** @param {string} label @param {{from: number, to: number}} wider */
    const more = (label, wider) =>
      el(
        "li",
        "more",
        button(
          label,
          () => {
            this.#window = wider;
            this.#draw(all);
          },
          "link",
        ),
      );
    const wanted = [
      ...(from > 0 ? [more("Earlier…", {from: Math.max(0, from - ROWS_AT_ONCE), to})] : []),
      ...[...this.#rows.values()].map(row => row.node),
      ...(to < all.length ? [more("Later…", {from, to: to + ROWS_AT_ONCE})] : []),
    ];
    if (!wanted.length) return refill(this.#list, el("li", "more", "Nothing fits."));
    for (const node of Array.from(this.#list.children))
      if (!wanted.includes(/** @type {HTMLLIElement} */ (node))) node.remove();
    wanted.forEach(
      (node, at) => this.#list.children[at] === node || this.#list.insertBefore(node, this.#list.children[at] ?? null),
    );
  }

  /** @param {Action} action */
  #drawRow(action) {
    const {mark, about, line: said, automatic, correction} = action.frames[0],
      falls = fallsOf(action),
      side = !mark && this.record.sideOf.get(about[0]);
    const told = el(
      "span",
      "told",
      ...linesOf(action).map(line => el("span", line.tone, line.text)),
      el(
        "span",
        "badges",
        falls.length > 0 && el("span", "badge down", `${listed(falls)} ${falls.length > 1 ? "fall" : "falls"}`),
        mark && el("span", "badge ruled", MARK_WORDS.get(mark)),
        action.takenBack && el("span", "badge", "taken back"),
        !mark && correction !== null && el("span", "badge", "played again"),
      ),
    );
    const details = foldedLazily(told, () => drawWhy(action, this.tools(action)));
    details.firstElementChild?.append(el("small", "number", action.first));
    details.firstElementChild?.addEventListener("click", () => {
      this.onOpen?.(action);
      requestAnimationFrame(() => details.open && details.scrollIntoView({block: "nearest"}));
    });
    const classes = [
      side && this.record.color(side),
      action.takenBack && "taken-back",
      /: (end|pass)$/.test(said) && "routine",
      automatic && "automatic",
    ];
    return el("li", classes.filter(Boolean).join(" "), details);
  }
}
