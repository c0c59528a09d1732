// A pane shows one fight. It steps through frames that fightlog has already worked out.

const panes = [];
let active = null;

class Pane {
  constructor(fight) {
    this.fight = fight;
    this.frames = [];
    this.rosters = [];
    this.series = new Map();
    this.places = [];
    this.colors = new Map();
    this.at = 0;
    this.root = document.getElementById("pane").content.firstElementChild.cloneNode(true);
    document.getElementById("fights").append(this.root);
    this.find("h1").textContent = fight.title;
    this.find(".byline").textContent = `${fight.name} · ${fight.game} · as seen by ${fight.seat === "gm" ? "the GM" : fight.seat}`;
    this.find(".health h2").textContent = `${fight.health} over time`;
    this.find("input").addEventListener("input", event => this.go(Number(event.target.value)));
    this.find(".back").addEventListener("click", () => this.go(this.at - 1));
    this.find(".forward").addEventListener("click", () => this.go(this.at + 1));
    for (const kind of ["pointerdown", "focusin"]) this.root.addEventListener(kind, () => { active = this; });
    active ??= this;
    panes.push(this);
  }

  find(selector) { return this.root.querySelector(selector); }

  get last() { return this.frames.length - 1; }

  colorOf = name => `c${this.colors.get(name) % 8}`;

  extend({frames, takenBack, verdicts, seeded}) {
    const following = this.at >= this.last;
    frames.filter(frame => frame.entry > this.last).forEach(frame => this.add(frame));
    if (takenBack) this.takenBack = new Set(takenBack.filter(entry => !["undo", "branch", "adoption"].includes(this.frames[entry].mark)));
    [...this.find(".entries ol").children].forEach((item, entry) => item.classList.toggle("taken-back", this.takenBack.has(entry)));
    if (verdicts) this.showVerdicts(verdicts, seeded);
    this.find("input").max = this.last;
    this.layOut();
    this.show(following ? this.last : this.at);
  }

  add(frame) {
    const roster = new Map(this.rosters.at(-1));
    frame.gone.forEach(name => roster.delete(name));
    for (const card of frame.cards) {
      const health = card.pools.find(([name]) => name === this.fight.health);
      roster.set(card.name, card);
      if (!this.colors.has(card.name)) this.colors.set(card.name, this.colors.size);
      if (card.at) this.places.push(card.at);
      if (health && !this.series.has(card.name)) this.series.set(card.name, []);
      if (health) this.series.get(card.name).push([frame.entry, health[1]]);
    }
    this.frames.push(frame);
    this.rosters.push(frame.cards.length || frame.gone.length || !this.rosters.length ? roster : this.rosters.at(-1));
    const button = html("button", "", html("b", "", frame.entry), html("span", "", frame.line), html("em", "", frame.mark ?? ""));
    button.addEventListener("click", () => this.go(frame.entry));
    this.find(".entries ol").append(html("li", "", button));
  }

  showVerdicts(verdicts, seeded) {
    const items = ["chain", "dice", "rules", "receipts", "witness"].filter(name => name in verdicts).map(name => {
      const {status, detail, entry} = verdicts[name];
      const item = html("li", status, status === "failed" ? `${name}: failed at entry ${entry}, ${detail}` : `${name}: ${status}`);
      item.title = detail;
      return item;
    });
    const word = html("li", "", "only this page's maker says so: check an export with fightlog verifier, or at /verify");
    this.find(".verdicts").replaceChildren(...items, ...(seeded ? [html("li", "", "seeded dice")] : []), word);
  }

  layOut() {
    const marked = this.frames.filter(frame => frame.mark || frame.round > (this.frames[frame.entry - 1]?.round ?? 0));
    this.find(".marks").replaceChildren(...marked.map(frame => {
      const mark = html("i", frame.mark ?? "");
      mark.style.left = `${100 * frame.entry / Math.max(this.last, 1)}%`;
      mark.title = frame.mark ?? `${this.fight.roundWord} ${frame.round}`;
      return mark;
    }));
    this.find(".map").hidden = !this.places.length;
    this.find(".health").hidden = !this.series.size;
    this.moveCursor = drawHealth(this.find(".health svg"), this.series, this.colorOf, this.last);
    this.find(".legend").replaceChildren(...[...this.series.keys()].map(name => html("li", this.colorOf(name), name)));
  }

  // Where two fights share an entry, the other pane comes along.
  go(entry) {
    this.show(entry);
    panes.filter(other => other.frames[this.at]?.receipt === this.frames[this.at].receipt).forEach(other => other.show(this.at));
  }

  show(entry) {
    this.at = Math.max(0, Math.min(this.last, entry));
    const frame = this.frames[this.at], cards = [...this.rosters[this.at].values()], gone = this.takenBack.has(this.at);
    const round = frame.round ? ` · ${this.fight.roundWord} ${frame.round}` : "";
    this.find("input").value = this.at;
    this.find(".where").textContent = `Entry ${this.at} of ${this.last}${round}${gone ? " · taken back" : ""}`;
    this.find(".now").classList.toggle("taken-back", gone);
    this.find(".line").textContent = frame.line;
    this.find(".story").replaceChildren(...paragraphs([...frame.story, ...frame.cues]));
    this.find(".workings").replaceChildren(...paragraphs(frame.workings));
    this.find(".receipt").textContent = `${frame.time.slice(0, 19).replace("T", " ")} UTC · receipt ${frame.receipt}`;
    this.find(".cards").replaceChildren(...cards.map(card => drawCard(card, this.colorOf(card.name), card.name === frame.turn)));
    this.moveCursor(this.at);
    if (this.places.length) drawMap(this.find(".map svg"), cards, this.places, this.colorOf);
    const list = this.find(".entries ol"), item = list.children[this.at];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    item.setAttribute("aria-current", "step");
    list.scrollTop = item.offsetTop - list.clientHeight / 2;
  }

  startOfRound(direction) {
    const starts = this.frames.filter(frame => frame.round !== this.frames[frame.entry - 1]?.round).map(frame => frame.entry);
    return direction > 0 ? starts.find(entry => entry > this.at) ?? this.last : starts.findLast(entry => entry < this.at) ?? 0;
  }
}

const KEYS = new Map([
  ["ArrowLeft", pane => pane.at - 1], ["ArrowRight", pane => pane.at + 1],
  ["PageUp", pane => pane.startOfRound(-1)], ["PageDown", pane => pane.startOfRound(1)],
  ["Home", () => 0], ["End", pane => pane.last],
]);

addEventListener("keydown", event => {
  if (!active || !KEYS.has(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  active.go(KEYS.get(event.key)(active));
});
addEventListener("resize", () => panes.forEach(pane => { pane.layOut(); pane.show(pane.at); }));

JSON.parse(document.getElementById("data").textContent).map(fight => new Pane(fight)).forEach(pane => pane.extend(pane.fight));
