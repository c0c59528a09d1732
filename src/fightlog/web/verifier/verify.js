// What an export and some receipts prove, in plain words.

import {fieldsOf} from "./corrections.js";
import {checkDice} from "./dice.js";
import {demand, readExport} from "./export.js";
import {hex, utf8} from "./hashes.js";
import {isSigned} from "./signatures.js";
import {checkWitness} from "./witness.js";

/** @typedef {{status: "ok" | "failed" | "unchecked", text: string}} Finding */

const RECEIPT = /^(\d+)-([0-9a-f]{32})(?:\.([0-9a-f]{32})\.([\w-]{86}))?$/i;

/** @typedef {import("./export.js").Log} Log */
/** @typedef {{number: number, digest: string, id?: string}} Receipt */

/** @param {string} text @returns {Finding} */
const unchecked = text => ({status: "unchecked", text});

/** @param {Log} log @param {Receipt} receipt */
const isIn = (log, {number, digest}) => number < log.entries.length && hex(log.entries[number].hash).startsWith(digest);

/** The name of a fight that this one has left, if the receipt is of that one, or may be. @param {Log} log @param {Log[]} logs @param {Receipt} receipt */
function ancestorWith(log, logs, receipt) {
  const adoptions = log.entries.map(entry => fieldsOf(entry, "adopted") ?? []);
  for (const entry of log.entries.slice(0, receipt.number + 1)) {
    const [id, name] = fieldsOf(entry, "branched") ?? [];
    if (!id) continue;
    const parent = logs.find(each => each.id === id),
      reached = adoptions.some(fields => fields[3] === id && receipt.number <= parseInt(fields[5]) + 1);
    const mayBe = parent && receipt.number < parent.entries.length ? isIn(parent, receipt) : reached;
    if (receipt.id ? receipt.id === id : mayBe) return name;
  }
  return null;
}

/** Only a receipt that contradicts a log fails. @param {Log[]} logs @param {string} text @returns {Finding} */
function checkReceipt(logs, text) {
  const [, digits, digest, id, signature] = RECEIPT.exec(text) ?? [];
  if (!digits) return unchecked(`“${text}” is no receipt. One is a number, a dash and 32 letters and digits.`);
  const number = Number(digits),
    receipt = {number, digest: digest.toLowerCase(), id};
  const kept = logs.filter(
    ({kind, entries}) => kind !== "proof" && (!id || entries.some(({origin}) => origin?.[0] === id)),
  );
  if (!kept.length) return unchecked(`Your receipt for entry ${number} is of another fight, and says nothing here.`);
  const log = kept.find(each => isIn(each, receipt)) ?? kept.find(each => each.id === id) ?? kept[0];
  if (signature) {
    const bytes = Uint8Array.from(atob(signature.replaceAll("-", "+").replaceAll("_", "/")), letter =>
      letter.charCodeAt(0),
    );
    const message = utf8(`fightlog receipt ${number}-${digest}.${id}`);
    const signed = log.entries.some(({origin}) => origin?.[0] === id && isSigned(origin[1], message, bytes));
    demand(signed, `the receipt for entry ${number} was not signed by this fight's host`);
  }
  const last = log.entries.length - 1;
  if (isIn(log, receipt)) {
    const rest = number < last ? ` It does not vouch for entries ${number + 1} to ${last}.` : "",
      which = log === logs[0] ? "" : ` ${log.name}`;
    return {
      status: "ok",
      text: `Your ${signature ? "signed " : ""}receipt matches${which}: nothing up to entry ${number} has changed.${rest}`,
    };
  }
  const suspects = id ? [log] : kept;
  const ancestor = suspects.map(each => ancestorWith(each, logs, receipt)).find(Boolean);
  if (ancestor)
    return unchecked(
      `Your receipt for entry ${number} is taken to be one of ${ancestor}, from after this fight left it. Check it against an export of ${ancestor}.`,
    );
  if (suspects.every(each => number >= each.entries.length))
    return unchecked(
      `Your receipt for entry ${number} is newer than this export. Ask the GM for a new export, which must have that entry.`,
    );
  if (suspects.length > 1)
    return unchecked(
      `Your receipt for entry ${number} matches none of these logs. It is unsigned, so it does not say which fight it is of.`,
    );
  const proof = signature ? ". The host signed that receipt, so the host has kept two histories" : "";
  throw new Error(`the log was rewritten at entry ${number} or earlier${proof}`);
}

/** @param {Log} log @returns {Finding[]} */
const aboutCorrections = log =>
  log.entries.flatMap(entry => {
    const [at, , reason] = fieldsOf(entry, "correction-began") ?? [];
    const text = `In entry ${entry.number} the GM corrected what followed entry ${at} (“${reason}”). The players' commands and the dice were kept.`;
    return at === undefined ? [] : [{status: "ok", text}];
  });

/** @param {Log} log @param {import("./dice.js").Roll[]} rolls @returns {Finding[]} */
function aboutTheLog(log, rolls) {
  /** @param {string} source */
  const unproved = source => rolls.filter(roll => roll.source === source && !roll.proved).length;
  const events = log.entries.flatMap(entry => entry.events);
  /** @type {[number, string][]} */
  const doubts = [
    [
      unproved("table") + events.filter(event => event.type === "called/1").length,
      "Rolls made at the table, which rest on someone's word",
    ],
    [unproved("carried"), "Rolls carried over from rolls that this file does not prove"],
    [log.withheld, "Secrets that this file withholds; ask the GM to reveal them"],
    [
      events.filter(event => event.type === "passed-over/1").length,
      "Branches with dice of their own that the GM passed over",
    ],
    [
      events.filter(event => event.type === "chain-started/1" && event.fields[0] === "play" && event.fields[3]).length,
      "Chains of dice from a seed, which whoever knew it could predict",
    ],
  ];
  const proved = rolls.filter(roll => roll.proved).length;
  return [
    {status: "ok", text: `${log.name}: each of its ${log.entries.length} entries is chained to the one before.`},
    {status: "ok", text: `Rolls that follow from keys fixed before they were made: ${proved}.`},
    ...aboutCorrections(log),
    ...doubts
      .filter(([count]) => count)
      .map(([count, what]) => /** @type {Finding} */ ({status: "unchecked", text: `${what}: ${count}.`})),
  ];
}

/** @param {Log} log @param {string[]} expected Witnesses' keys. @returns {Finding} */
function aboutTheWitness(log, expected) {
  const {keys, foreseeable} = checkWitness(log);
  demand(
    !expected.length || (keys.length && keys.every(key => expected.includes(key))),
    "the log does not have the witness that you expect",
  );
  if (!keys.length)
    return {status: "unchecked", text: "The dice had no witness, so the host could look at them in advance."};
  if (foreseeable)
    return {
      status: "unchecked",
      text: `The dice had a witness, but it does not vouch for ${foreseeable} of the entries that roll.`,
    };
  const trust = expected.length
    ? "the one that you expect"
    : "one that the host chose: paste its key among your receipts to compare";
  return {
    status: expected.length ? "ok" : "unchecked",
    text: `Each command was fixed before its dice were known, by the witness ${keys.join(", ")}, ${trust}.`,
  };
}

/** @param {Uint8Array} bytes @param {string} typed Receipts and a witness's key, apart by spaces, commas or lines. */
export function verify(bytes, typed) {
  const /** @type {Finding[]} */ findings = [],
    /** @type {import("./dice.js").Roll[]} */ rolls = [];
  try {
    const logs = readExport(bytes);
    for (const log of logs.filter(each => each.kind !== "proof")) {
      const own = checkDice(
        log,
        logs.filter(each => each !== log),
      );
      findings.push(...aboutTheLog(log, own));
      for (const roll of own) rolls.push(roll);
    }
    const words = typed.split(/[\s,]+/).filter(word => !/^(receipt|witness|key|)$/i.test(word));
    const keys = words.filter(word => /^[0-9a-f]{64}$/i.test(word)),
      receipts = words.filter(word => !keys.includes(word));
    findings.push(
      aboutTheWitness(
        logs[0],
        keys.map(key => key.toLowerCase()),
      ),
    );
    findings.push(...receipts.map(receipt => checkReceipt(logs, receipt)));
    if (!receipts.length)
      findings.push({
        status: "unchecked",
        text: "Without a receipt, a log that was rewritten whole or cut short would not show.",
      });
    findings.push({
      status: "unchecked",
      text: "This page cannot check the rules, such as whether a roll should have hit: fightlog audit does.",
    });
  } catch (fault) {
    findings.unshift({status: "failed", text: `FAILED: ${/** @type {Error} */ (fault).message}.`});
  }
  return {findings, rolls};
}
