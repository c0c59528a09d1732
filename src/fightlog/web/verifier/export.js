// Reading an export and checking its chain, by docs/format.md.

import {hex, sha256, toBytes, toNumber, utf8} from "./hashes.js";

/** @typedef {{type: string, fields: any[], sealed: boolean, cover?: string}} LogEvent */
/** @typedef {{number: number, hash: Uint8Array, seat: string, origin: any, events: LogEvent[], shown: LogEvent, withheld: boolean}} Entry */
/** @typedef {{name: string, kind: string, id: string, parent: string | null, entries: Entry[], withheld: number}} Log */

const FIRST_LINE = utf8("fightlog export 1\n");
const SHORT_TAGS = new Map([
  [0, "declared/1"],
  [3, "answered/1"],
  [4, "key-revealed/1"],
  [5, "rolled/1"],
]);

/** @param {unknown} holds @param {string} fault @returns {asserts holds} */
export function demand(holds, fault) {
  if (!holds) throw new Error(fault);
}

/** Do something, and name the place in any fault. @template T @param {string} place @param {() => T} work */
export function at(place, work) {
  try {
    return work();
  } catch (fault) {
    throw new Error(
      `${place}: ${fault instanceof TypeError ? "it is malformed" : /** @type {Error} */ (fault).message}`,
    );
  }
}

/** A value as text, for comparing. @param {any} value */
export const spelled = value => JSON.stringify(value, (_, part) => (part instanceof Map ? [...part] : part));

/** The part of MessagePack that the format uses. */
class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.place = 0;
  }

  /** @param {number} size */
  take(size) {
    demand(this.place + size <= this.bytes.length, "the file is cut short");
    return this.bytes.subarray(this.place, (this.place += size));
  }

  /** @param {number} size */
  whole(size) {
    return Number(toNumber(this.take(size)));
  }

  /** @param {number} count @returns {any[]} */
  values(count) {
    demand(count <= this.bytes.length, "the file is cut short");
    return Array.from({length: count}, () => this.value());
  }

  /** @param {number} count */
  map(count) {
    return new Map(this.values(2 * count).flatMap((key, i, all) => (i % 2 ? [] : [[key, all[i + 1]]])));
  }

  /** @param {number} size */
  text(size) {
    return new TextDecoder("utf-8", {ignoreBOM: true}).decode(this.take(size));
  }

  /** @returns {any} */
  value() {
    const [code] = this.take(1);
    if (code < 0x80 || code >= 0xe0) return (code << 24) >> 24;
    if (code < 0x90) return this.map(code - 0x80);
    if (code < 0xa0) return this.values(code - 0x90);
    if (code < 0xc0) return this.text(code - 0xa0);
    if (code <= 0xc3) return code === 0xc0 ? null : code === 0xc3;
    if (code <= 0xc6) return this.take(this.whole(1 << (code - 0xc4)));
    demand(code >= 0xcc && (code <= 0xd3 || code >= 0xd9), "it holds a kind of value that no log has");
    if (code <= 0xcf) return this.whole(1 << (code - 0xcc));
    if (code <= 0xd3) return Number(BigInt.asIntN(8 << (code - 0xd0), toNumber(this.take(1 << (code - 0xd0)))));
    if (code <= 0xdb) return this.text(this.whole(1 << (code - 0xd9)));
    return code <= 0xdd ? this.values(this.whole(2 << (code - 0xdc))) : this.map(this.whole(2 << (code - 0xde)));
  }
}

/** @param {any[]} row @param {boolean} sealed @returns {LogEvent} */
const eventOf = ([tag, ...fields], sealed) => ({type: SHORT_TAGS.get(tag) ?? tag, fields, sealed});

/** The public events, with those of the sealed parts at hand in their places. @param {any[]} rows @param {Uint8Array[]} parts */
function unsealed(rows, parts) {
  const slots = rows.map((row, place) => ({place, rank: Infinity, event: eventOf(row, false)}));
  for (const [place, rank, row] of parts.flatMap(data => new Reader(data).value()[2])) {
    if (rank) slots.push({place, rank, event: eventOf(row, true)});
    else slots[place].event = {...eventOf(row, true), cover: eventOf(rows[place], false).type};
  }
  return slots.sort((one, other) => one.place - other.place || one.rank - other.rank).map(slot => slot.event);
}

/** @param {Log} log @param {[Uint8Array, Uint8Array, [Uint8Array, Uint8Array | null][]]} frame */
function append(log, [hash, open, sealed]) {
  const previous = log.entries.at(-1)?.hash ?? new Uint8Array(32);
  const expected = sha256(previous, toBytes(sealed.length, 4), ...sealed.map(([digest]) => digest), open);
  demand(hex(hash) === hex(expected), "it does not match its hash");
  demand(
    sealed.every(([digest, data]) => !data || hex(sha256(data)) === hex(digest)),
    "a sealed part was changed",
  );
  const [, seat, , origin, rows] = new Reader(open).value();
  const parts = sealed.flatMap(([, data]) => (data ? [data] : []));
  log.withheld += sealed.length - parts.length;
  log.entries.push({
    number: log.entries.length,
    hash,
    seat,
    origin,
    events: unsealed(rows, parts),
    shown: eventOf(rows[0], false),
    withheld: parts.length < sealed.length,
  });
}

/** It lies outside the chain, so it must agree with the entry that opened the log or last branched it. @param {Log} log */
function checkHeader(log) {
  const branching = (/** @type {Entry} */ entry) => entry.events.find(event => event.type === "branched/1");
  const first = log.entries.filter(entry => entry.origin && branching(entry)).at(-1) ?? log.entries[0];
  const agrees = first.origin?.[0] === log.id && (branching(first)?.fields[0] ?? null) === log.parent;
  demand(agrees, `entry ${first.number}: the header has another id or parent than the log`);
}

/** The logs of an export whose chains hold. @param {Uint8Array} bytes */
export function readExport(bytes) {
  const reader = new Reader(bytes),
    /** @type {Log[]} */ logs = [];
  demand(hex(bytes.subarray(0, FIRST_LINE.length)) === hex(FIRST_LINE), "this is not a fightlog export of format 1");
  reader.take(FIRST_LINE.length);
  for (;;) {
    const log = logs.at(-1),
      start = reader.place,
      place = `entry ${log?.entries.length ?? 0}`;
    const value = at(place, () => reader.value());
    if (value instanceof Uint8Array && log?.entries.length) {
      const sum = sha256(bytes.subarray(0, start));
      demand(hex(value) === hex(sum) && reader.place === bytes.length, "the file does not match its checksum");
      logs.filter(each => each.kind !== "proof").forEach(checkHeader);
      return logs;
    }
    if (value instanceof Map) {
      logs.push({
        name: value.get("name"),
        kind: value.get("kind"),
        id: value.get("id"),
        parent: value.get("parent") ?? null,
        entries: [],
        withheld: 0,
      });
    } else {
      at(place, () => append(/** @type {Log} */ (log), value));
    }
  }
}
