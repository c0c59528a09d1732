// The form for one offer: a target, the main options, and the rest folded away.

import {button, el, refill} from "../parts/dom.js";
import {objectField} from "./fields.js";

/** @import {Card, Command, JsonSchema, Offer} from "../parts/types.js" */
/** @import {Aim} from "../parts/map.js" */
/** @import {FightRecord} from "../parts/record.js" */
/** @typedef {{submit: (command: Command) => void, cancel: () => void, changed?: (form: OrderForm) => void, verb?: string}} Wiring */

/** The groups of which at most one may be given. "targets" stands for itself. @param {JsonSchema} schema @returns {string[][]} */
function rivalsIn(schema) {
  const groups = (schema.allOf ?? []).map((/** @type {JsonSchema} */ each) => each.oneOf ?? each.not?.allOf ?? []);
  return groups.map((/** @type {JsonSchema[]} */ group) => group.map(each => each.properties.options?.required[0] ?? "targets"));
}

export class OrderForm {
  /** @type {string[]} */ #targets = [];
  /** @type {Set<string>} The options that the user has set, which no example may overwrite. */ #touched = new Set();
  #chips = el("div", {className: "chips targets", role: "group", ariaLabel: "Target"});
  #named = el("input", {autocomplete: "off"});
  #faces = /** @type {HTMLInputElement[]} */ ([]);
  #whole = el("input", {type: "checkbox"});
  message = el("p", {className: "message", role: "alert"});

  /** @param {Offer} offer @param {FightRecord} record @param {Card[]} roster @param {Wiring} wiring */
  constructor(offer, record, roster, wiring) {
    const /** @type {JsonSchema} */ {targets, options, faces} = /** @type {JsonSchema} */ (offer.schema).properties;
    this.offer = offer;
    this.record = record;
    this.wiring = wiring;
    this.aims = targets;
    this.actor = roster.find(card => card.name === offer.fighter);
    this.cards = new Map(roster.map(card => [card.name, card]));
    this.names = this.#candidates(roster);
    this.pointName = Object.keys(options.properties).find(name => options.properties[name].format === "point");
    const usual = Object.keys(options.properties).filter(name => offer.commands.some(command => name in command.options));
    this.options = objectField({properties: {...Object.fromEntries(usual.map(name => [name, null])), ...options.properties}});
    this.options.node.addEventListener("input", event => this.#set(/** @type {HTMLElement} */ (event.target).closest(".object > .fields > [data-option], .object > details > .fields > [data-option]")?.getAttribute("data-option") ?? ""));
    this.group = /^(.+) \d+$/.exec(offer.fighter ?? "")?.[1];
    const mates = roster.filter(card => card.standing && card.name.replace(/ \d+$/, "") === this.group);
    const submit = el("button", "primary", wiring.verb ?? offer.title);
    this.node = el("form", {className: "order", onsubmit: (/** @type {Event} */ event) => { event.preventDefault(); wiring.submit(this.command); }},
      el("div", "body",
        el("p", "about", el("b", "", offer.title), " ", el("small", "", offer.summary)),
        this.names.length ? this.#chips : targets.maxItems !== 0 && el("label", "field", el("span", "", "Name"), this.#named),
        this.pointName && this.actor?.at && el("small", "", `Or tap a place on the map${offer.reach ? `, up to ${offer.reach} ${record.about.map.unit} away` : ""}.`),
        faces.minItems ? this.#drawDice(faces.items.properties.faces) : this.options.node,
        mates.length > 1 && !faces.minItems && record.about.seat === "gm" && el("label", "check", this.#whole, `The same for each ${this.group}`)),
      this.message, el("div", "row", button("Back", wiring.cancel), submit));
    this.#start();
  }

  /** Foes who stand come first. @param {Card[]} roster */
  #candidates(roster) {
    const /** @type {string[]} */ names = this.aims.items?.enum ?? (this.offer.shortlisted ? roster.map(card => card.name) : []);
    const rank = (/** @type {string} */ name) => (this.cards.get(name)?.standing === false ? 2 : Number(this.cards.get(name)?.side === this.actor?.side));
    return names.toSorted((a, b) => rank(a) - rank(b));
  }

  /** It starts as a command that would be accepted, where the offer has one. */
  #start() {
    const bare = this.offer.commands.some(command => !command.targets.length), aimed = ["attack", "move"].includes(this.offer.kind);
    const first = this.names.find(name => this.offer.commands.some(command => command.targets.includes(name)));
    this.#choose(first && (aimed || !bare) ? [first] : this.names.length === 1 && this.aims.minItems ? this.names : []);
  }

  /** @param {JsonSchema} faces */
  #drawDice({minItems: count, items: {maximum}}) {
    this.#faces = Array.from({length: count}, (_, at) => el("input", {type: "number", inputMode: "numeric", min: "1", max: maximum, required: true, placeholder: `d${maximum}`, ariaLabel: `Die ${at + 1}`}));
    return el("div", "dice-faces", ...this.#faces);
  }

  /** @param {string[]} targets */
  #choose(targets) {
    const example = this.offer.commands.find(command => String(command.targets) === String(targets.slice(0, 1)));
    this.#targets = targets;
    for (const [name, field] of example ? this.options.fields : []) if (!this.#touched.has(name)) field.write(example?.options[name]);
    this.#set(targets.length ? "targets" : "");
  }

  /** Something was given, so its rivals are emptied. @param {string} name */
  #set(name) {
    this.#touched.add(name);
    const given = name === "targets" || this.options.fields.get(name)?.read() !== undefined;
    for (const rival of rivalsIn(this.offer.schema).filter(group => given && group.includes(name)).flat().filter(each => each !== name)) {
      if (rival === "targets") this.#targets = [];
      this.options.fields.get(rival)?.write(undefined);
    }
    const focused = this.#chips.querySelector(":focus")?.textContent;
    refill(this.#chips, ...this.names.map(each => {
      const card = this.cards.get(each), chip = button(each, () => this.toggle(each), `chip ${this.record.color(card?.side ?? "")} ${card?.standing === false ? "fallen" : ""}`);
      return Object.assign(chip, {ariaPressed: String(this.#targets.includes(each))});
    }));
    [...this.#chips.querySelectorAll("button")].find(chip => chip.textContent === focused)?.focus();
    this.wiring.changed?.(this);
  }

  /** The first tap replaces the target that the form began with. @param {string} name */
  toggle(name) {
    if (!this.names.includes(name)) return this.#place(this.cards.get(name)?.at ?? undefined);
    const others = this.#targets.filter(each => each !== name), picked = this.#touched.has("picked");
    this.#touched.add("picked");
    if (others.length < this.#targets.length && (picked || !this.aims.minItems)) this.#choose(others);
    else this.#choose(picked && others.length < (this.aims.maxItems ?? Infinity) ? [...others, name] : [name]);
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
    return {targets: this.names, chosen: this.#targets, from: this.actor?.at, reach: this.offer.reach, point, onPoint: place => this.#place(place)};
  }

  /** @returns {Command} */
  get command() {
    const {fighter, action, prompt, commands} = this.offer;
    const faces = this.#faces.length ? [{...commands[0].faces[0], faces: this.#faces.map(input => Number(input.value))}] : [];
    const targets = this.#named.value ? [this.#named.value] : this.#targets, grouped = this.#whole.checked && this.group;
    return {who: grouped || (fighter ?? "gm"), action, targets, options: this.options.read() ?? {}, faces, prompt};
  }
}
