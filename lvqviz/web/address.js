/** The address bar. An address is a page's name, a question mark and a query, such as "window?alpha=0.3". */

// WebKit allows 100 history calls in ten seconds, and past that even links fail. So only the first 40 writes in that
// time are made at once. Later ones are spaced out, which adds at most 25.
const QUOTA_MS = 10_000;
const PROMPT_WRITES = 40;
const SPACING_MS = 400;

/** @param {string} address */
export const pageOf = (address) => address.split("?")[0];

/** @param {Pick<PageView, "page" | "query" | "usual">} view @param {Position} position */
export const addressOf = ({ page, query, usual }, position) => `${page}?${query}&${positionQuery(position, usual)}`;

/** Leaves out what is off, unless the page usually has it on. @param {Partial<Position>} position @param {Position} usual */
export function positionQuery(position, usual) {
  /** @param {unknown} value */
  const text = (value) => (Array.isArray(value) ? value.join("_") : value === true ? "1" : String(value ?? ""));
  const isOff = (/** @type {unknown} */ value) => value === false || text(value) === "";
  return Object.entries(position)
    .filter(([name, value]) => !isOff(value) || !isOff(usual[/** @type {keyof Position} */ (name)]))
    .map(([name, value]) => `${name}=${encodeURIComponent(value === false ? "0" : text(value))}`)
    .join("&");
}

const parameters = () => location.search.slice(1).split("&");

export class AddressBar {
  #wanted = "";
  /** What the bar showed when it was last read or written. */
  #lastSeen = "";
  #timer = 0;
  /** The times of the latest writes, the oldest first. @type {number[]} */
  #writtenAt = Array(PROMPT_WRITES).fill(-Infinity);

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  get current() {
    const page = location.pathname.slice(new URL(this.host.base).pathname.length).replace(/(index\.html|\/)+$/, "");
    const ours = parameters().filter((part) => !this.host.ownParameters.test(part));
    return `${page}?${ours.join("&")}`;
  }

  /** Gives the URL of an address, with the host's own parameters kept. @param {string} address */
  url(address) {
    return [this.host.base + address, ...parameters().filter((part) => this.host.ownParameters.test(part))].join("&");
  }

  /** @param {string} address @param {boolean} isChanging whether many more writes are about to follow */
  write(address, isChanging) {
    this.#wanted = address;
    const hasQuota = performance.now() - this.#writtenAt[0] > QUOTA_MS;
    if (!this.#timer || (hasQuota && !isChanging)) this.flush();
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const [wanted, current] = [this.#wanted, this.current];
    if (!wanted || wanted === current || current !== this.#lastSeen) return;
    this.#timer = setTimeout(() => this.flush(), SPACING_MS);
    this.#writtenAt = [...this.#writtenAt.slice(1), performance.now()];
    try {
      history.replaceState(history.state, "", this.url(wanted));
      this.#lastSeen = this.current;
      this.host.addressChanged?.(wanted);
    } catch {
      // Safari throws when it is written to too often. The timer tries again.
    }
  }

  /** Says whether the user has gone to another address since the last call, and if so drops any waiting write. */
  takeNavigation() {
    if (this.current === this.#lastSeen) return false;
    this.#lastSeen = this.current;
    this.#wanted = "";
    this.host.addressChanged?.(this.#lastSeen);
    return true;
  }
}
