/** ChaCha20, as in RFC 8439. Browsers offer no cipher of their own on plain HTTP, which is how a classroom connects. */

const NONCE_BYTES = 12;
const CONSTANT = new TextEncoder().encode("expand 32-byte k");

/** Gives a fresh nonce, followed by the encrypted bytes. @param {Uint8Array} key @param {Uint8Array} plain */
export function encrypted(key, plain) {
  const result = new Uint8Array(NONCE_BYTES + plain.length);
  const nonce = crypto.getRandomValues(result.subarray(0, NONCE_BYTES));
  result.set(withKeyStream(key, nonce, plain), NONCE_BYTES);
  return result;
}

/** The wrong key gives noise, and no error. @param {Uint8Array} key @param {Uint8Array} bytes */
export function decrypted(key, bytes) {
  return withKeyStream(key, bytes.subarray(0, NONCE_BYTES), bytes.subarray(NONCE_BYTES));
}

/** @param {Uint8Array} key @param {Uint8Array} nonce @param {Uint8Array} bytes */
function withKeyStream(key, nonce, bytes) {
  const start = new Int32Array(Uint8Array.of(...CONSTANT, ...key, 0, 0, 0, 0, ...nonce).buffer);
  const [block, result] = [new Int32Array(16), bytes.slice()];
  const stream = new Uint8Array(block.buffer);
  /** @param {number} sum @param {number} addend @param {number} rotated @param {number} bits */
  const mix = (sum, addend, rotated, bits) => {
    block[sum] += block[addend];
    const word = block[rotated] ^ block[sum];
    block[rotated] = (word << bits) | (word >>> (32 - bits));
  };
  for (let offset = 0; offset < bytes.length; offset += 64) {
    start[12] = offset / 64;
    block.set(start);
    // There are twenty rounds of four quarters. Even rounds mix the block's columns, and odd ones its diagonals.
    for (let quarter = 0; quarter < 80; quarter++) {
      const a = quarter & 3;
      const shift = (quarter >> 2) & 1;
      const [b, c, d] = [4 + ((a + shift) & 3), 8 + ((a + 2 * shift) & 3), 12 + ((a + 3 * shift) & 3)];
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
    for (let word = 0; word < 16; word++) block[word] += start[word];
    for (let at = 0; at < 64; at++) result[offset + at] ^= stream[at];
  }
  return result;
}
