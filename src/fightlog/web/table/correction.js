// The GM corrects an action: a preview of what it would change, and then for the record.

import {drawAccount} from "../parts/comparison.js";
import {button, el, refill} from "../parts/dom.js";
import {linesOf} from "../parts/story.js";
import {Problem} from "./api.js";
import {messageLine, openDialog, workButton} from "./dialogs.js";
import {OrderForm} from "./order.js";

/** @import {Action} from "../parts/record.js" */
/** @import {Command, Offer} from "../parts/types.js" */
/** @import {Session} from "./session.js" */

export class Correction {
  #page = el("div", "correction");
  #message = messageLine();
  #reason = el("input", {placeholder: "Every player will read it"});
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
    this.dialog = openDialog(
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
      el("label", "field", el("span", "", "Reason"), this.#reason),
      el(
        "p",
        "",
        el(
          "small",
          "",
          "What follows is played again, with the old dice wherever the same roll comes up. Nothing changes for the players until you confirm it.",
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
    if (!this.#reason.value.trim()) throw new Problem(0, "", "Say why, so that the players know.");
    const plan = {
      at: first - 1,
      do: lines,
      replay_from: [first, first + 1, last + 1][fate],
      reason: this.#reason.value,
    };
    const preview = await session.api.post(session.path("corrections"), {...plan, preview: true});
    const confirm = async () => {
      await session.sync();
      if (session.record.last !== seen)
        throw new Problem(0, "", "The fight has moved on since. Go back, and look again.");
      await session.api.post(session.path("corrections"), plan);
      await session.sync();
      this.dialog.close();
    };
    refill(
      this.#page,
      drawAccount(preview),
      el(
        "div",
        "row",
        button("Back", () => this.#drawPlan()),
        workButton("Correct it", this.#message, confirm, "primary"),
      ),
    );
  }
}
