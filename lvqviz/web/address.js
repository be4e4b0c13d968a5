/** The address bar. An address is a page's name, a question mark and a query, such as "window?alpha=0.3". */

// WebKit allows 100 history calls in ten seconds, and past that even links fail. So only the first 40 writes in that
// time are made at once. Later ones are spaced out, which adds at most 25.
const QUOTA_MS = 10_000;
const PROMPT_WRITES = 40;
const SPACING_MS = 400;

/** The query for a position. What is off, and usually off on this page, is left out. @param {Partial<Position>} position @param {Position} usual */
export function positionQuery(position, usual) {
  /** @param {unknown} value */
  const text = (value) => (Array.isArray(value) ? value.join("_") : value === true ? "1" : String(value ?? ""));
  const isOff = (/** @type {unknown} */ value) => value === false || text(value) === "";
  return Object.entries(position)
    .filter(([name, value]) => !isOff(value) || !isOff(usual[/** @type {keyof Position} */ (name)]))
    .map(([name, value]) => `${name}=${encodeURIComponent(value === false ? "0" : text(value))}`)
    .join("&");
}

/** @param {Pick<PageView, "page" | "query" | "usual">} view @param {Position} position */
export function addressOf({ page, query, usual }, position) {
  return `${page}?${query}&${positionQuery(position, usual)}`;
}

export class AddressBar {
  /** What the bar should show. */
  #wanted = "";
  /** What it showed when it was last read or written. */
  #known = "";
  #timer = 0;
  /** When the latest writes were made, the oldest first. @type {number[]} */
  #writtenAt = Array(PROMPT_WRITES).fill(-Infinity);

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  get current() {
    const page = location.pathname.slice(new URL(this.host.base).pathname.length).replace(/(index\.html|\/)+$/, "");
    const query = location.search.slice(1).split("&");
    return `${page}?${query.filter((part) => !this.host.keeps?.test(part)).join("&")}`;
  }

  /** The URL of an address, with the host's own parameters kept. @param {string} address */
  url(address) {
    const kept = location.search.slice(1).split("&");
    return [this.host.base + address, ...kept.filter((part) => this.host.keeps?.test(part))].join("&");
  }

  /** @param {string} address @param {boolean} isChanging whether many more writes are about to follow */
  write(address, isChanging = false) {
    this.#wanted = address;
    const hasQuota = performance.now() - this.#writtenAt[0] > QUOTA_MS;
    if (!this.#timer || (hasQuota && !isChanging)) this.flush();
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [wanted, current] = [this.#wanted, this.current];
    if (!wanted || wanted === current || current !== this.#known) return;
    this.#timer = setTimeout(() => this.flush(), SPACING_MS);
    this.#writtenAt = [...this.#writtenAt.slice(1), performance.now()];
    try {
      history.replaceState(history.state, "", this.url(wanted));
      this.#known = this.current;
      this.host.addressChanged?.(wanted);
    } catch {
      // Safari throws when it is written to too often. The timer tries again.
    }
  }

  /** Whether the user has gone to another address since the last call. If so, the old one is not written over it. */
  takeMove() {
    if (this.current === this.#known) return false;
    this.#known = this.current;
    this.#wanted = "";
    this.host.addressChanged?.(this.#known);
    return true;
  }
}
