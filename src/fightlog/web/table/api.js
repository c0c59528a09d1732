// Requests to the service. The token goes in a header, and never in an address.

const PATIENCE_MS = 10_000;
const TRIES = 30;

export class Problem extends Error {
  /** @param {number} status @param {string} code @param {string} detail */
  constructor(status, code, detail) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

/** @param {number} milliseconds */
export const pause = milliseconds => new Promise(resume => setTimeout(resume, milliseconds));

/** @param {unknown} error */
export const messageOf = error => (error instanceof Problem ? error.message : "The host does not answer.");

/** @param {string} name @param {string} route */
export const fightPath = (name, route) => `fights/${encodeURIComponent(name)}/${route}`;

const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), byte => byte.toString(16).padStart(2, "0")).join("");

export class Api {
  /** @type {Map<string, string>} The key of each request that the host may have carried out without our knowing. */
  #unanswered = new Map();

  /** @param {string} token */
  constructor(token) {
    this.token = token;
  }

  /** @param {string} path @param {RequestInit} init */
  async fetch(path, init = {}) {
    const headers = {Authorization: `Bearer ${encodeURIComponent(this.token)}`, ...init.headers};
    const response = await fetch(path, {signal: AbortSignal.timeout(PATIENCE_MS), ...init, headers});
    if (response.ok) return response;
    const {code, detail} = await response
      .json()
      .catch(() => ({code: "", detail: `The host answered with ${response.status}.`}));
    throw new Problem(response.status, code, detail);
  }

  /** @param {string} path @param {Record<string, string | number | boolean>} query @returns {Promise<any>} */
  async get(path, query = {}) {
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
    return (await this.fetch(`${path}?${search}`)).json();
  }

  /** Until the host has answered it, a request keeps its key, even if it is given up and made again. So it acts once.
   * @param {string} path @param {unknown} body @returns {Promise<any>} */
  async post(path, body, tries = TRIES) {
    const request = JSON.stringify([path, body], (name, value) =>
      name === "prompt" && typeof value === "string" ? value.split("@")[0] : value,
    );
    const key = this.#unanswered.get(request) ?? newKey();
    this.#unanswered.set(request, key);
    const init = {
      method: "POST",
      body: JSON.stringify(body),
      headers: {"Content-Type": "application/json", "Idempotency-Key": key},
    };
    for (let left = tries - 1; ; left--) {
      try {
        const reply = await (await this.fetch(path, init)).json();
        this.#unanswered.delete(request);
        return reply;
      } catch (error) {
        const answered = error instanceof Problem && error.status < 500 && error.status !== 429;
        if (answered) this.#unanswered.delete(request);
        if (answered || !left || (error instanceof Problem && error.status === 500)) throw error;
      }
      await pause(1000);
    }
  }

  /** Calls back whenever the stream speaks, and ends when it closes or falls silent, or the tab is hidden.
   * @param {string} path @param {(isNews: boolean) => void} heard */
  async listen(path, heard) {
    const stop = new AbortController(),
      watch = () => setTimeout(() => stop.abort(), PATIENCE_MS);
    let timer = watch();
    document.addEventListener("visibilitychange", () => stop.abort(), {signal: stop.signal});
    try {
      const reader = (await this.fetch(path, {signal: stop.signal})).body
        ?.pipeThrough(new TextDecoderStream())
        .getReader();
      for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
        clearTimeout(timer);
        timer = watch();
        heard(chunk.value !== ": waiting\n\n");
      }
    } finally {
      clearTimeout(timer);
      stop.abort();
    }
  }
}

/** Tries 1, 2, 3 and so on, until the name that `make` builds from the number is free.
 * @template T @param {(number: number) => Promise<T>} make @returns {Promise<T>} */
export async function underAFreeName(make) {
  for (let number = 1; ; number++) {
    try {
      return await make(number);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "name-taken")) throw error;
    }
  }
}
