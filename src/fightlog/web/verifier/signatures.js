// Checking an Ed25519 signature, after RFC 8032. It handles no secret, so it need not take constant time.

import {sha512, toNumber} from "./hashes.js";

/** @typedef {[bigint, bigint, bigint]} Point X, Y and Z, which stand for X/Z and Y/Z. */

const P = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;

/** @param {bigint} value */
const mod = value => ((value % P) + P) % P;

/** @param {bigint} base @param {bigint} exponent @returns {bigint} */
const power = (base, exponent) =>
  exponent ? mod(power(mod(base * base), exponent >> 1n) * (exponent & 1n ? base : 1n)) : 1n;

/** @param {bigint} top @param {bigint} bottom */
const over = (top, bottom) => mod(top * power(mod(bottom), P - 2n));

const D = over(-121665n, 121666n);

/** @param {Point} one @param {Point} other @returns {Point} */
function plus([x1, y1, z1], [x2, y2, z2]) {
  const z = mod(z1 * z2),
    twist = mod(D * x1 * x2 * y1 * y2),
    less = z * z - twist,
    more = z * z + twist;
  return [mod(z * less * (x1 * y2 + y1 * x2)), mod(z * more * (y1 * y2 + x1 * x2)), mod(less * more)];
}

/** @param {Point} point @param {bigint} count @returns {Point} */
function times(point, count) {
  const even = count ? times(plus(point, point), count >> 1n) : /** @type {Point} */ ([0n, 1n, 1n]);
  return count & 1n ? plus(even, point) : even;
}

/** A point from its y, with the parity of its x in the top bit. @param {bigint} code @returns {Point | null} */
function pointOf(code) {
  const y = BigInt.asUintN(255, code),
    square = over(y * y - 1n, D * y * y + 1n);
  const guess = power(square, (P + 3n) / 8n);
  const x = [guess, mod(guess * power(2n, (P - 1n) / 4n))].find(each => mod(each * each) === square);
  return y >= P || x === undefined ? null : [(x & 1n) === code >> 255n ? x : mod(-x), y, 1n];
}

/** @param {Uint8Array} bytes */
const littleEndian = bytes => toNumber(bytes.slice().reverse());

/** @param {Uint8Array} key @param {Uint8Array} message @param {Uint8Array} signature */
export function isSigned(key, message, signature) {
  const first = signature.slice(0, 32),
    s = littleEndian(signature.slice(32));
  const [base, signer, r] = [over(4n, 5n), littleEndian(key), littleEndian(first)].map(pointOf);
  if (!base || !signer || !r || key.length !== 32 || signature.length !== 64 || s >= ORDER) return false;
  const [x1, y1, z1] = times(base, s);
  const [x2, y2, z2] = plus(r, times(signer, littleEndian(sha512(first, key, message)) % ORDER));
  return !mod(x1 * z2 - x2 * z1) && !mod(y1 * z2 - y2 * z1);
}
