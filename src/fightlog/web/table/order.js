// The form for one offer: a target, the main options, and the rest folded away.

import {button, el, refill} from "../parts/dom.js";
import {objectField} from "./fields.js";

/** @import {Card, Command, JsonSchema, Offer} from "../parts/types.js" */
/** @import {Aim} from "../parts/map.js" */
/** @import {FightRecord} from "../parts/record.js" */
/** @typedef {{submit: (command: Command) => void, cancel: () => void, changed?: (form: OrderForm) => void, verb?: string}} Wiring */

/** "Goon" for "Goon 3". @param {string} name */
const groupOf = name => /^(.+) \d+$/.exec(name)?.[1];

/** The groups of which at most one may be given. "targets" stands for itself. @param {JsonSchema} schema @returns {string[][]} */
function rivalsIn(schema) {
  const groups = (schema.allOf ?? []).map((/** @type {JsonSchema} */ each) => each.oneOf ?? each.not?.allOf ?? []);
  return groups.map((/** @type {JsonSchema[]} */ group) =>
    group.map(each => each.properties.options?.required[0] ?? "targets"),
  );
}

/** @param {Offer} offer @param {Card[]} roster */
export function aimsAtAFoe({fighter, targets}, roster) {
  const side = roster.find(card => card.name === fighter)?.side;
  return roster.some(card => card.standing && card.side !== side && targets.includes(card.name));
}

export class OrderForm {
  /** @type {string[]} */ #targets = [];
  /** @type {Set<string>} The options that the user has set, which no example may overwrite. */ #touched = new Set();
  #chips = el("div", {className: "chips targets", role: "group", ariaLabel: "Target"});
  #named = el("input", {autocomplete: "off"});
  #faces = /** @type {HTMLInputElement[]} */ ([]);
  #whole = el("input", {type: "checkbox"});
  #several = el("input", {type: "checkbox"});
  #send = el("button", "primary");
  message = el("p", {className: "message", role: "alert"});

  /** @param {Offer} offer @param {FightRecord} record @param {Card[]} roster @param {Wiring} wiring */
  constructor(offer, record, roster, wiring) {
    const /** @type {JsonSchema} */ {targets, options, faces} = /** @type {JsonSchema} */ (offer.schema).properties;
    this.#send.textContent = wiring.verb ?? offer.title;
    this.offer = offer;
    this.record = record;
    this.wiring = wiring;
    this.aims = targets;
    this.actor = roster.find(card => card.name === offer.fighter);
    this.cards = new Map(roster.map(card => [card.name, card]));
    this.names = this.#candidates(roster);
    this.pointName = Object.keys(options.properties).find(name => options.properties[name].format === "point");
    const usual = Object.keys(options.properties).filter(
      name => options.required.includes(name) || offer.commands.some(command => name in command.options),
    );
    this.options = objectField({
      required: options.required,
      properties: {...Object.fromEntries(usual.map(name => [name, null])), ...options.properties},
    });
    this.options.node.addEventListener("input", event =>
      this.#set(
        /** @type {HTMLElement} */ (event.target)
          .closest(".object > .fields > [data-option], .object > details > .fields > [data-option]")
          ?.getAttribute("data-option") ?? "",
      ),
    );
    this.needed = /** @type {string[]} */ (options.required).map(name => ({
      name,
      title: options.properties[name].title,
    }));
    for (const {name} of this.needed)
      if (options.properties[name].enum?.length === 1)
        this.options.fields.get(name)?.write(options.properties[name].enum[0]);
    this.group = groupOf(offer.fighter ?? "");
    const mates = roster.filter(card => card.standing && card.name.replace(/ \d+$/, "") === this.group);
    const summary = offer.kind === "ruling" ? offer.summary.replace(/: .*/, ".") : offer.summary; // the rest is how to type it
    this.node = el(
      "form",
      {
        className: "order",
        onsubmit: (/** @type {Event} */ event) => {
          event.preventDefault();
          this.#submit();
        },
      },
      el(
        "div",
        "body",
        el("p", "about", el("b", "", offer.title), " ", el("small", "", summary)),
        this.names.length
          ? this.#chips
          : targets.maxItems !== 0 && el("label", "field", el("span", "", "Name"), this.#named),
        this.pointName &&
          !wiring.verb &&
          el(
            "small",
            "",
            `${this.names.length ? "Or tap" : "Tap"} a place on the map${offer.reach ? `, up to ${offer.reach} ${record.about.map.unit} away` : ""}.`,
          ),
        offer.kind === "attack" &&
          targets.maxItems !== 1 &&
          this.names.length > 1 &&
          el("label", "check", this.#several, "Several targets"),
        faces.minItems ? this.#drawDice(faces.items.properties.faces) : this.options.node,
        mates.length > 1 &&
          !faces.minItems &&
          record.about.seat === "gm" &&
          el("label", "check", this.#whole, `The same for each ${this.group} who is up now or next`),
      ),
      this.message,
      el("div", "row", button("Back", wiring.cancel), this.#send),
    );
    this.#start();
  }

  /** A ruling that names nobody is for everyone, so that takes a second tap. */
  #submit() {
    const {targets = [], options = {}} = this.command,
      missing = this.needed.filter(({name}) => !(name in options)).map(each => each.title);
    const forAll =
      this.offer.kind === "ruling" && this.names.length > 1 && !targets.length && !this.#touched.has("warned");
    if (this.aims.minItems && !targets.length)
      this.message.textContent = this.names.length ? "Choose a target." : "Give a name.";
    else if (missing.length) this.message.textContent = `Still to fill in: ${missing.join(", ")}.`;
    else if (forAll) {
      this.#touched.add("warned");
      this.message.textContent =
        "Nobody is chosen, so this goes for everyone and everything. Tap again if you mean that.";
    } else this.wiring.submit(this.command);
  }

  /** Foes who stand come first. @param {Card[]} roster */
  #candidates(roster) {
    const /** @type {string[]} */ names =
        this.aims.items?.enum ?? (this.offer.shortlisted ? roster.map(card => card.name) : []);
    const rank = (/** @type {string} */ name) =>
      this.cards.get(name)?.standing === false ? 2 : Number(this.cards.get(name)?.side === this.actor?.side);
    return names.toSorted((a, b) => rank(a) - rank(b));
  }

  /** It starts as a command that would be accepted, where the offer has one; but never as an attack on a friend. */
  #start() {
    const {commands, kind} = this.offer,
      bare = commands.some(command => !command.targets.length);
    const first = this.names.find(name => commands.some(command => command.targets.includes(name)));
    const apt = kind === "attack" ? aimsAtAFoe(this.offer, [...this.cards.values()]) : kind === "move" || !bare;
    this.#choose(
      first && apt ? [first] : kind !== "attack" && this.names.length === 1 && this.aims.minItems ? this.names : [],
    );
  }

  /** @param {JsonSchema} faces */
  #drawDice({minItems: count, items: {maximum}}) {
    this.#faces = Array.from({length: count}, (_, at) =>
      el("input", {
        type: "number",
        inputMode: "numeric",
        min: "1",
        max: maximum,
        required: true,
        placeholder: `d${maximum}`,
        ariaLabel: `Die ${at + 1}`,
      }),
    );
    return el("div", "dice-faces", ...this.#faces);
  }

  /** @param {string[]} targets */
  #choose(targets) {
    const example = this.offer.commands.find(command => String(command.targets) === String(targets.slice(0, 1)));
    this.#targets = targets;
    for (const [name, field] of example ? this.options.fields : [])
      if (!this.#touched.has(name)) field.write(example?.options[name]);
    this.#set(targets.length ? "targets" : "");
  }

  /** Something was given, so its rivals are emptied. @param {string} name */
  #set(name) {
    this.#touched.add(name);
    const given = name === "targets" || this.options.fields.get(name)?.read() !== undefined;
    for (const rival of rivalsIn(this.offer.schema)
      .filter(group => given && group.includes(name))
      .flat()
      .filter(each => each !== name)) {
      if (rival === "targets") this.#targets = [];
      this.options.fields.get(rival)?.write(undefined);
    }
    const focused = this.#chips.querySelector(":focus")?.textContent;
    refill(
      this.#chips,
      ...this.#drawGroups(),
      ...this.names.map(each => {
        const card = this.cards.get(each),
          chip = button(
            each,
            () => this.toggle(each),
            `chip ${this.record.color(card?.side ?? "")} ${card?.standing === false ? "fallen" : ""}`,
          );
        return Object.assign(chip, {ariaPressed: String(this.#targets.includes(each))});
      }),
    );
    [...this.#chips.querySelectorAll("button")].find(chip => chip.textContent === focused)?.focus();
    this.wiring.changed?.(this);
  }

  /** For a ruling, a chip that chooses all of a numbered group. */
  #drawGroups() {
    const stems = this.offer.kind === "ruling" && this.aims.maxItems !== 1 ? this.names.map(groupOf) : [];
    return [...new Set(stems)].flatMap(stem => {
      const members = this.names.filter((_, at) => stems[at] === stem);
      return stem && members.length > 1
        ? [button(`Each ${stem}`, () => this.#choose([...new Set([...this.#targets, ...members])]), "chip")]
        : [];
    });
  }

  /** A tap replaces an attack's target, and the one that the form began with. Otherwise it adds or removes one. @param {string} name */
  toggle(name) {
    if (!this.names.includes(name)) return this.#place(this.cards.get(name)?.at ?? undefined);
    const others = this.#targets.filter(each => each !== name),
      picked = this.#touched.has("picked") || this.#several.checked;
    const adds =
      picked &&
      others.length < (this.aims.maxItems ?? Infinity) &&
      (this.offer.kind !== "attack" || this.#several.checked);
    this.#touched.add("picked");
    this.#choose(picked && others.length < this.#targets.length ? others : adds ? [...others, name] : [name]);
  }

  /** @param {number[] | undefined} point */
  #place(point) {
    if (!point || !this.pointName) return;
    this.options.fields.get(this.pointName)?.write(point);
    this.#set(this.pointName);
  }

  /** @returns {Aim} */
  get aim() {
    const point = this.pointName && this.options.fields.get(this.pointName)?.read();
    return {
      targets: this.names,
      chosen: this.#targets,
      from: this.actor?.at,
      reach: this.offer.reach,
      point,
      onPoint: place => this.#place(place),
    };
  }

  /** @returns {Command} */
  get command() {
    const {fighter, action, prompt, commands} = this.offer;
    const faces = this.#faces.length
      ? [{...commands[0].faces[0], faces: this.#faces.map(input => Number(input.value))}]
      : [];
    const targets = this.#named.value ? [this.#named.value] : this.#targets,
      grouped = this.#whole.checked && this.group;
    return {who: grouped || (fighter ?? "gm"), action, targets, options: this.options.read() ?? {}, faces, prompt};
  }
}
