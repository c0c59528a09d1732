// The host's first page: the store's fights, and a new one from a starter, a fight file, character files or forms.

import {button, el, folded, refill, section} from "../parts/dom.js";
import {Problem, messageOf, underAFreeName} from "./api.js";
import {messageLine, openDialog, workButton} from "./dialogs.js";
import {objectField} from "./fields.js";
import {addressOf} from "./table.js";

/** @import {Api} from "./api.js" */
/** @import {Schemas} from "../parts/types.js" */
/** @typedef {{sheet: Record<string, any>, player: string}} Recruit */

const FIGHTS_AT_ONCE = 100;

/** @param {Blob} blob @returns {Promise<string>} */
const inBase64 = blob =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onerror: reject,
      onload: () => resolve(String(reader.result).split(",").at(-1) ?? ""),
    });
    reader.readAsDataURL(blob);
  });

/** A button that asks for a file. @param {string} label @param {HTMLElement} message @param {(upload: {name: string, data: string}) => Promise<unknown>} take */
function filePicker(label, message, take) {
  const input = el("input", {
    type: "file",
    className: "unseen",
    ariaLabel: label,
    onchange: async () => {
      const file = input.files?.[0];
      message.textContent = "";
      if (file)
        await take({name: file.name, data: await inBase64(file)}).catch(error => {
          message.textContent = messageOf(error);
        });
      input.value = "";
    },
  });
  return el("label", "button", input, label);
}

class Setup {
  #message = messageLine();
  #remarks = el("ul", "remarks");
  #roster = el("ul", "recruits");

  /** @param {Api} api @param {Schemas["Description"]} game @param {Partial<Schemas["NewFight"]>} file @param {boolean} scripted */
  constructor(api, game, file, scripted) {
    const playerOf = (/** @type {string} */ name) =>
      Object.entries(file.players ?? {}).find(([, own]) => own.includes(name) || own.includes(`${name} 1`))?.[0] ?? "";
    this.api = api;
    this.game = game;
    this.file = file;
    /** @type {Recruit[]} */
    this.recruits = /** @type {Record<string, any>[]} */ (file.fighters ?? []).map(sheet => ({
      sheet,
      player: playerOf(sheet.name),
    }));
    this.title = el("input", {value: file.title ?? "", placeholder: "A fight"});
    this.mapped = el("input", {type: "checkbox", checked: this.recruits.every(each => each.sheet.at)});
    this.scripted = el("input", {type: "checkbox", checked: scripted});
    this.options = objectField(game.options, file.options);
    this.node = section(
      `A new fight of ${game.title}`,
      el("label", "field", el("span", "", "Title"), this.title),
      this.#roster,
      el(
        "div",
        "row",
        button("Add a fighter…", () => this.#edit()),
        filePicker("Add from a character file…", this.#message, upload => this.#import(upload)),
      ),
      this.#remarks,
      el("label", "check", this.mapped, "Use a map"),
      Boolean(file.script?.length) &&
        el("label", "check", this.scripted, `Play the file's ${file.script?.length} script lines first`),
      folded("Options", this.options.node),
      this.#message,
      el(
        "div",
        "row",
        workButton("Open the table", this.#message, () => this.#open(), "primary"),
      ),
    );
    this.#drawRoster();
  }

  #drawRoster() {
    refill(
      this.#roster,
      ...this.recruits.map(recruit => {
        const {name, side, count} = recruit.sheet;
        const player = el("input", {
          value: recruit.player,
          placeholder: "GM",
          ariaLabel: `Who plays ${name}`,
          oninput: () => {
            recruit.player = player.value.trim();
          },
        });
        return el(
          "li",
          "",
          el("span", "who", el("b", "", name), count && ` ×${count}`, el("small", "", side)),
          el("label", "", "Player", player),
          button("Edit", () => this.#edit(recruit), "", `Edit ${name}`),
          button(
            "×",
            () => {
              this.recruits = this.recruits.filter(each => each !== recruit);
              this.#drawRoster();
            },
            "",
            `Remove ${name}`,
          ),
        );
      }),
      new Set(this.recruits.map(each => each.sheet.side)).size === 1 &&
        el("li", "warning", "All are on one side so far. Edit sets a fighter's side."),
    );
  }

  /** The host checks a sheet before the form closes. @param {Recruit} [recruit] */
  #edit(recruit) {
    const /** @type {Record<string, any>} */ schema = this.game.sheet,
      sides = [...new Set([...this.recruits.map(each => each.sheet.side), "heroes", "villains"])];
    const form = objectField(
        {...schema, properties: {...schema.properties, side: {...schema.properties.side, examples: sides}}},
        recruit?.sheet,
      ),
      message = messageLine();
    const dialog = openDialog(
      recruit?.sheet.name ?? "A new fighter",
      form.node,
      el(
        "div",
        "row",
        message,
        workButton(
          "Keep",
          message,
          async () => {
            const sheet = form.read() ?? {},
              {effects, abilities} = this.file;
            const trial = JSON.stringify({ruleset: this.game.name, effects, abilities, fighters: [sheet]});
            await this.api
              .post("fight-files", {name: "The sheet", data: await inBase64(new Blob([trial]))})
              .catch(error => {
                throw error instanceof Problem
                  ? new Problem(error.status, error.code, error.message.replaceAll("The sheet, line 1: ", ""))
                  : error;
              });
            if (recruit) recruit.sheet = sheet;
            else this.recruits.push({sheet, player: ""});
            dialog.close();
            this.#drawRoster();
          },
          "primary",
        ),
      ),
    );
  }

  /** @param {{name: string, data: string}} upload */
  async #import(upload) {
    const /** @type {Schemas["Characters"]} */ {fighters, ignored, notes} = await this.api.post(
        `rulesets/${encodeURIComponent(this.game.name)}/sheets`,
        upload,
      );
    this.recruits.push(...fighters.map(sheet => ({sheet, player: ""})));
    const remarks = [...ignored.map(each => `Not carried over: ${each}`), ...notes];
    if (remarks.length)
      this.#remarks.append(
        el(
          "li",
          "",
          folded(
            `${upload.name}: ${ignored.length} not carried over, ${notes.length} converted`,
            ...remarks.map(each => el("p", "", each)),
          ),
        ),
      );
    this.#drawRoster();
  }

  /** On a map, whoever has no place gets one in a column for their side. */
  #sheets() {
    const sheets = this.recruits.map(each => each.sheet),
      sides = [...new Set(sheets.map(sheet => sheet.side))],
      {spacing} = this.game.map;
    return sheets.map(({at, ...sheet}, row) =>
      this.mapped.checked ? {...sheet, at: at ?? [4 * spacing * sides.indexOf(sheet.side), spacing * row]} : sheet,
    );
  }

  async #open() {
    const names = [...new Set(this.recruits.map(each => each.player).filter(Boolean))];
    const players = Object.fromEntries(
      names.map(name => [name, this.recruits.filter(each => each.player === name).map(each => each.sheet.name)]),
    );
    const script = this.scripted.checked ? this.file.script : [],
      title = this.title.value;
    const body = {
      ...this.file,
      ruleset: this.game.name,
      title,
      fighters: this.#sheets(),
      players,
      options: this.options.read(),
      script,
    };
    const stem =
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 40) || "fight";
    const {fight} = await underAFreeName(number =>
      this.api.post("fights", {...body, name: number > 1 ? `${stem}-${number}` : stem}),
    );
    location.assign(addressOf(fight, this.api.token));
  }
}

/** @param {Api} api */
async function drawFights(api) {
  const list = el("ul", "fights"),
    message = messageLine();
  /** @param {string} [after] */
  const add = async after => {
    const /** @type {Schemas["Listing"][]} */ page = await api.get("fights", {
        limit: FIGHTS_AT_ONCE,
        ...(after && {after}),
      });
    list.append(
      ...page
        .filter(each => !each.replaced_by)
        .map(({name, title, ruleset, stage, parent, problem}) =>
          el(
            "li",
            "",
            el("a", {href: addressOf(name, api.token)}, title || name),
            el("small", "", problem ?? `${name} · ${ruleset} · ${stage}${parent ? ` · a branch of ${parent}` : ""}`),
          ),
        ),
    );
    const more = workButton("More…", message, () => add(page.at(-1)?.name).then(() => more.remove()), "link");
    if (page.length === FIGHTS_AT_ONCE) list.append(more);
  };
  await add();
  return list.childElementCount > 0 && section("Go on with a fight", list, message);
}

/** @param {Api} api */
export async function drawLobby(api) {
  const fights = await drawFights(api),
    setup = el("div", "setup"),
    message = messageLine();
  const /** @type {Schemas["Ruleset"][]} */ games = await api.get("rulesets");
  const chosen = el("select", "", ...games.map(game => el("option", {value: game.name}, game.title)));
  /** @param {string} name @returns {Promise<Schemas["Description"]>} */
  const describe = name => api.get(`rulesets/${encodeURIComponent(name)}`);
  /** @param {Partial<Schemas["NewFight"]>} file */
  const begin = async (file, scripted = false) => {
    refill(setup, new Setup(api, await describe(file.ruleset ?? chosen.value), file, scripted).node);
    setup.scrollIntoView({block: "nearest"});
  };
  const starter = async () => {
    const {starter: text} = await describe(chosen.value);
    await begin(text ? await api.post("fight-files", {data: await inBase64(new Blob([text]))}) : {});
  };
  return el(
    "div",
    "lobby",
    el("h1", "", "fightlog"),
    section(
      "Start a fight",
      el("label", "field", el("span", "", "Game"), chosen),
      el(
        "div",
        "row",
        workButton("From its starter", message, starter, "primary"),
        workButton("From nothing", message, () => begin({})),
        filePicker("From a fight file…", message, async upload => begin(await api.post("fight-files", upload), true)),
      ),
      message,
    ),
    setup,
    fights,
  );
}
