// Stepping through a fight, action by action.

import {button, clamp, el} from "./dom.js";

/** @import {FightRecord} from "./record.js" */

export class Scrubber {
  #slider = el("input", {type: "range", min: "0", ariaLabel: "Entry"});
  #marks = el("div", "marks");
  #where = el("output", "where");
  #at = 0;

  /** @param {FightRecord} record @param {(entry: number) => void} go */
  constructor(record, go) {
    this.record = record;
    this.go = go;
    this.#slider.addEventListener("input", () => go(Number(this.#slider.value)));
    this.node = el(
      "nav",
      {className: "scrubber", ariaLabel: "Timeline"},
      button("‹", () => this.#step(-1), "", "Previous action"),
      el("div", "track", this.#marks, this.#slider, this.#where),
      button("›", () => this.#step(1), "", "Next action"),
    );
  }

  /** @param {number} entry */
  show(entry) {
    const {record} = this;
    this.#at = entry;
    this.#slider.max = String(record.last);
    this.#slider.value = String(entry);
    this.#where.textContent = `Entry ${entry} of ${record.last} · ${record.when(entry)}${record.actionAt(entry).takenBack ? " · taken back" : ""}`;
    this.#marks.style.setProperty("--last", String(Math.max(1, record.last)));
    for (const frame of record.notable.slice(this.#marks.childElementCount)) {
      const mark = this.#marks.appendChild(el("i", frame.falls.length ? "fell" : frame.mark ? "ruled" : ""));
      mark.style.setProperty("--at", String(frame.entry));
    }
  }

  /** @param {number} by */
  #step(by) {
    const {actions, places} = this.record,
      here = places[this.#at];
    this.go(actions[clamp(by > 0 && actions[here].last > this.#at ? here : here + by, 0, actions.length - 1)].last);
  }

  /** @param {number} by */
  #leap(by) {
    const {frames, notable, last} = this.record;
    const starts = notable
      .filter(frame => frame.round > (frames[frame.entry - 1]?.round ?? 0))
      .map(frame => frame.entry);
    this.go(
      by > 0 ? (starts.find(entry => entry > this.#at) ?? last) : (starts.findLast(entry => entry < this.#at) ?? 0),
    );
  }

  /** Arrows step, Page Up and Down go by round, Home and End to either end. @param {KeyboardEvent} event */
  press(event) {
    const keys = new Map([
      ["ArrowLeft", () => this.#step(-1)],
      ["ArrowRight", () => this.#step(1)],
      ["PageUp", () => this.#leap(-1)],
      ["PageDown", () => this.#leap(1)],
      ["Home", () => this.go(0)],
      ["End", () => this.go(this.record.last)],
    ]);
    const typing = /** @type {Element} */ (event.target).closest(
      "input:not([type=range]), select, textarea, dialog, form",
    );
    if (typing || !keys.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys.get(event.key)?.();
  }
}
