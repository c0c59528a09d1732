// SHA-2 and HMAC, after FIPS 180-4 and RFC 2104. Browsers withhold their own from a page that came over plain HTTP.

/** @param {...Uint8Array} parts */
export function join(...parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** @param {Uint8Array} bytes */
export const hex = bytes => Array.from(bytes, byte => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export const utf8 = text => new TextEncoder().encode(text);

/** Big-endian. @param {number | bigint} value @param {number} size */
export const toBytes = (value, size) =>
  Uint8Array.from({length: size}, (_, at) => Number((BigInt(value) >> BigInt(8 * (size - 1 - at))) & 255n));

/** Big-endian. @param {Uint8Array} bytes */
export const toNumber = bytes => bytes.reduce((value, byte) => (value << 8n) | BigInt(byte), 0n);

/** @type {bigint[]} */
const PRIMES = [];
for (let number = 2n; PRIMES.length < 80; number++) {
  if (PRIMES.every(prime => number % prime)) PRIMES.push(number);
}

/** The first 64 bits after the point of a root. @param {bigint} number @param {bigint} degree */
function rootBits(number, degree) {
  let root = 0n;
  for (let bit = 1n << 70n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= number << (64n * degree)) root |= bit;
  }
  return BigInt.asUintN(64, root);
}

const START_512 = PRIMES.slice(0, 8).map(prime => rootBits(prime, 2n));
const ROUNDS_512 = PRIMES.map(prime => rootBits(prime, 3n));
const START_256 = START_512.map(word => Number(word >> 32n));
const ROUNDS_256 = ROUNDS_512.slice(0, 64).map(word => Number(word >> 32n));

/** The message, padded to whole blocks. @param {Uint8Array} message @param {number} block */
function padded(message, block) {
  const zeros = block - 1 - ((message.length + block / 8) % block);
  const length = toBytes(8 * message.length, block / 8);
  return new DataView(join(message, Uint8Array.of(128), new Uint8Array(zeros), length).buffer);
}

/** @param {...Uint8Array} parts */
export function sha256(...parts) {
  /** @type {(word: number, by: number) => number} */
  const turn = (word, by) => (word >>> by) | (word << (32 - by));
  const data = padded(join(...parts), 64),
    w = new Int32Array(64);
  let state = START_256;
  for (let start = 0; start < data.byteLength; start += 64) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      const x = w[i - 15],
        y = w[i - 2];
      w[i] =
        i < 16
          ? data.getInt32(start + 4 * i)
          : w[i - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + w[i - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS_256[i] + w[i];
      const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) >>> 0);
  }
  return Uint8Array.from(state.flatMap(word => [word >>> 24, word >>> 16, word >>> 8, word]));
}

/** @param {...Uint8Array} parts */
export function sha512(...parts) {
  /** @param {bigint} word */
  const cut = word => BigInt.asUintN(64, word);
  /** @type {(word: bigint, by: bigint) => bigint} */
  const turn = (word, by) => cut((word >> by) | (word << (64n - by)));
  const data = padded(join(...parts), 128),
    w = new BigUint64Array(80);
  let state = START_512;
  for (let start = 0; start < data.byteLength; start += 128) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 80; i++) {
      const x = w[i - 15],
        y = w[i - 2];
      w[i] =
        i < 16
          ? data.getBigUint64(start + 8 * i)
          : w[i - 16] + (turn(x, 1n) ^ turn(x, 8n) ^ (x >> 7n)) + w[i - 7] + (turn(y, 19n) ^ turn(y, 61n) ^ (y >> 6n));
      const one = h + (turn(e, 14n) ^ turn(e, 18n) ^ turn(e, 41n)) + ((e & f) ^ (~e & g)) + ROUNDS_512[i] + w[i];
      const two = (turn(a, 28n) ^ turn(a, 34n) ^ turn(a, 39n)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [cut(one + two), a, b, c, cut(d + one), e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => cut(word + state[i]));
  }
  return join(...state.map(word => toBytes(word, 8)));
}

/** HMAC-SHA256. @param {Uint8Array} key @param {Uint8Array} message */
export function hmac(key, message) {
  const block = new Uint8Array(64);
  block.set(key.length > 64 ? sha256(key) : key);
  return sha256(
    block.map(byte => byte ^ 0x5c),
    sha256(
      block.map(byte => byte ^ 0x36),
      message,
    ),
  );
}
