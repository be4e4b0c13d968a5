/** Named values that the visitor's browser keeps, for one tab or for all. */

/** The app's path begins every stored name, because other apps may share its origin under other paths. */
export const scope = { path: "/", prefix: "lvqviz " };

/** Call this before anything is read or kept. @param {string} base the app's URL */
export function setScope(base) {
  scope.path = new URL(base).pathname;
  scope.prefix = `lvqviz${scope.path.slice(0, -1)} `;
}

/** Gives undefined if `use` throws, as storage does where it is blocked or full. @template Result @param {() => Result} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

class Values {
  /** What the browser refuses to store lasts as long as the page. @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
  }

  /** @template Value @param {string} name @param {Value} otherwise @returns {Value} */
  get(name, otherwise) {
    const read = () => this.#unsaved.get(name) ?? window[this.area].getItem(scope.prefix + name) ?? "null";
    return attempt(() => JSON.parse(read())) ?? otherwise;
  }

  /** Gives whether the value outlasts the page. @param {string} name @param {unknown} value */
  set(name, value) {
    try {
      window[this.area].setItem(scope.prefix + name, JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, JSON.stringify(value));
    }
    return !this.#unsaved.has(name);
  }

  clear() {
    this.#unsaved.clear();
    for (const name of attempt(() => Object.keys(window[this.area])) ?? [])
      if (name.startsWith(scope.prefix)) window[this.area].removeItem(name);
  }
}

export const tabValues = new Values("sessionStorage");
export const browserValues = new Values("localStorage");
