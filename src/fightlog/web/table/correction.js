// The GM corrects an action: in a branch first, to see what it would change, and then for the record.

import {drawComparison} from "../parts/comparison.js";
import {button, el, refill} from "../parts/dom.js";
import {linesOf} from "../parts/story.js";
import {Api, Problem, fightPath, underAFreeName} from "./api.js";
import {messageLine, openDialog, workButton} from "./dialogs.js";
import {OrderForm} from "./order.js";
import {loadRecord} from "./session.js";

/** @import {Action} from "../parts/record.js" */
/** @import {Command, Offer, Schemas} from "../parts/types.js" */
/** @import {Session} from "./session.js" */

/** Under the first name that is free. @param {Session} session @param {object} plan @returns {Promise<Schemas["Branch"]>} */
async function makeBranch(session, plan) {
  const stem = session.record.about.name.replace(/-fix\d+$/, "").slice(0, 70);
  return underAFreeName(number => session.api.post(session.path("branches"), {...plan, name: `${stem}-fix${number}`}));
}

export class Correction {
  #page = el("div", "correction");
  #message = messageLine();
  #skip = el("input", {type: "checkbox", checked: true});
  #fate = el(
    "select",
    "",
    ...["stands as it was", "is changed to this line", "is left out"].map(each => el("option", "", each)),
  );
  /** @type {{command: Command, title: string}[]} */ #rulings = [];

  /** @param {Session} session @param {Action} action */
  constructor(session, action) {
    this.session = session;
    this.action = action;
    this.line = el("input", {value: action.frames[0].line, ariaLabel: "The changed line", hidden: true});
    this.#fate.addEventListener("input", () => {
      this.line.hidden = this.#fate.selectedIndex !== 1;
    });
    openDialog(
      `Correct entry ${action.first}`,
      el(
        "blockquote",
        "",
        linesOf(action)
          .slice(0, 3)
          .map(line => line.text)
          .join(" "),
      ),
      this.#page,
      this.#message,
    );
    this.#drawPlan();
  }

  #drawPlan() {
    const added = this.#rulings.map(each =>
      el(
        "li",
        "item",
        el("code", "", each.title),
        button(
          "×",
          () => {
            this.#rulings = this.#rulings.filter(other => other !== each);
            this.#drawPlan();
          },
          "",
          "Remove",
        ),
      ),
    );
    refill(
      this.#page,
      el("ul", "", ...added),
      workButton("Add a ruling before it…", this.#message, () => this.#chooseRuling()),
      el("label", "field", el("span", "", "The action itself"), this.#fate),
      this.line,
      el("label", "check", this.#skip, "Skip later lines that no longer fit"),
      el(
        "p",
        "",
        el(
          "small",
          "",
          "What follows is played again, with the old dice wherever the same roll comes up. Nothing changes for the players until you adopt it.",
        ),
      ),
      el(
        "div",
        "row",
        workButton("See what it changes", this.#message, () => this.#preview(), "primary"),
      ),
    );
  }

  async #chooseRuling() {
    const {session} = this,
      at = this.action.first - 1;
    const /** @type {Offer[]} */ offers = await session.api.get(session.path("actions"), {
        fighter: "gm",
        rulings: true,
        at,
      });
    /** @param {Offer} offer */
    const fill = offer =>
      refill(
        this.#page,
        new OrderForm(offer, session.record, session.record.roster(at), {
          verb: "Add",
          cancel: () => this.#drawPlan(),
          submit: command => {
            const options = Object.entries(command.options ?? {}).map(
              ([name, value]) => `${name}=${JSON.stringify(value)}`,
            );
            this.#rulings.push({command, title: [offer.title, command.targets?.join(", "), ...options].join(" ")});
            this.#drawPlan();
          },
        }).node,
      );
    const rulings = offers.filter(offer => !offer.prompt && !["undo", "start"].includes(offer.action));
    refill(
      this.#page,
      el("div", "offers rest", ...rulings.map(offer => button(offer.title, () => fill(offer)))),
      button("Back", () => this.#drawPlan()),
    );
  }

  async #preview() {
    const {
        session,
        action: {first, last},
      } = this,
      fate = this.#fate.selectedIndex,
      seen = session.record.last;
    const lines = [...this.#rulings.map(each => each.command), ...(fate === 1 ? [this.line.value] : [])];
    if (!lines.length && !fate) throw new Problem(0, "", "Add a ruling, or change the action.");
    const {token, state, replay} = await makeBranch(session, {
      at: first - 1,
      do: lines,
      replay_from: [first, first + 1, last + 1][fate],
      skip: this.#skip.checked,
    });
    const api = new Api(token),
      reason = el("input", {placeholder: "For the record"});
    const adopt = async () => {
      await session.sync();
      if (session.record.last !== seen)
        throw new Problem(0, "", "The fight has moved on since. Go back, and look again.");
      await api.post(fightPath(state.fight, "adopt"), {reason: reason.value});
      await session.sync();
    };
    refill(
      this.#page,
      replay?.stopped_at
        ? el(
            "p",
            "warning",
            `The replay stopped at entry ${replay.stopped_at}, “${replay.line}”: ${replay.reason} All from there on would have to be played again.`,
          )
        : null,
      replay?.skipped.length
        ? el(
            "div",
            "warning",
            "These no longer fit:",
            ...replay.skipped.slice(0, 6).map(each => el("p", "", el("code", "", each.line), each.reason)),
            replay.skipped.length > 6 && `…and ${replay.skipped.length - 6} more.`,
          )
        : null,
      drawComparison([await loadRecord(api, state.fight), session.record], ["Corrected", "As played"]),
      replay?.fresh.length
        ? el(
            "p",
            "",
            `New dice were rolled in ${replay.fresh.length} of its entries. If you adopt another branch instead, the audit lists this one.`,
          )
        : null,
      el("label", "field", el("span", "", "Reason"), reason),
      el(
        "div",
        "row",
        button("Back", () => this.#drawPlan()),
        workButton("Adopt it", this.#message, adopt, "primary"),
      ),
    );
  }
}
