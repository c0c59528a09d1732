// One seat's connection to one fight. It fetches only what is new, and finds its way back after any break.

import {FightRecord} from "../parts/record.js";
import {Problem, fightPath, pause} from "./api.js";

/** @import {Api} from "./api.js" */
/** @import {State, Timeline} from "../parts/types.js" */
/** @typedef {{changed: () => Promise<void>, connected: (live: boolean) => void, departed: () => void}} Listener */

const FRAMES_AT_ONCE = 500;
const HIDDEN_PAUSE_MS = 3000;

/** @param {number} milliseconds How long to wait at most. */
const shownAgain = milliseconds =>
  new Promise(resume => {
    const signal = AbortSignal.timeout(milliseconds);
    signal.addEventListener("abort", resume);
    document.addEventListener("visibilitychange", resume, {signal});
  });

/** @param {Api} api @param {string} name @param {number} start @returns {Promise<Timeline>} */
const framesFrom = (api, name, start) => api.get(fightPath(name, "timeline"), {start, limit: FRAMES_AT_ONCE});

/** @param {Api} api @param {string} name */
export async function loadRecord(api, name) {
  const record = new FightRecord(await framesFrom(api, name, 0));
  while (record.last < record.about.last) record.extend(await framesFrom(api, name, record.last + 1));
  return record;
}

/** @param {unknown} error */
export const isFinal = error => error instanceof Problem && [401, 403, 404].includes(error.status);

export class Session {
  #syncing = Promise.resolve();
  #queued = false;
  #broken = false;

  /** @param {Api} api @param {FightRecord} record @param {State} state @param {Listener} listener */
  constructor(api, record, state, listener) {
    this.api = api;
    this.record = record;
    this.state = state;
    this.listener = listener;
  }

  get isGm() {
    return this.record.about.seat === "gm";
  }

  /** @param {string} route */
  path(route) {
    return fightPath(this.record.about.name, route);
  }

  /** Catch up. Calls that come meanwhile share one more round. */
  sync() {
    if (!this.#queued) this.#syncing = this.#syncing.catch(() => {}).then(() => this.#catchUp());
    this.#queued = true;
    return this.#syncing;
  }

  /** It asks again for the last entry that it has, to see that the host still tells the same story. */
  async #catchUp() {
    const {api, record} = this;
    this.#queued = false;
    this.#broken = true;
    do {
      const page = await framesFrom(api, record.about.name, record.last);
      if (page.frames[0]?.receipt !== record.frames[record.last].receipt) return this.listener.departed();
      record.extend(page);
    } while (record.last < record.about.last);
    this.state = await api.get(this.path("state"), {at: record.last});
    await this.listener.changed();
    this.#broken = false;
    this.listener.connected(true);
  }

  /** It returns only by throwing, once the link no longer opens the fight.
   * A browser allows a host six connections, so a hidden tab holds no stream, and only looks now and then. */
  async follow() {
    /** @param {boolean} isNews */
    const heard = isNews => void ((isNews || this.#broken) && this.sync().catch(() => this.listener.connected(false)));
    for (;;) {
      let stumbled = false;
      try {
        await this.sync();
        if (document.hidden) await shownAgain(HIDDEN_PAUSE_MS);
        else
          await this.api
            .listen(`${this.path("events")}?after=${this.record.last}`, heard)
            .finally(() => (stumbled = !document.hidden));
      } catch (error) {
        if (isFinal(error)) throw error;
        stumbled ||= this.#broken;
      }
      if (stumbled) {
        this.listener.connected(false);
        await pause(1000);
      }
    }
  }
}
