/** What the visitor's browser keeps: values for one tab or for all, and uploaded files. */

import { sealed, unsealed } from "./cipher.js";

/** Begins the name of all that this app keeps, since other apps may share its origin under other paths. */
let scope = "lvqviz";
let path = "/";

/** Named values in web storage. Where that is blocked or full, they last as long as the page. */
class Values {
  /** @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
  }

  /** @template Value @param {string} name @param {Value} otherwise @returns {Value} */
  get(name, otherwise) {
    try {
      return (
        JSON.parse(this.#unsaved.get(name) ?? window[this.area].getItem(`${scope} ${name}`) ?? "null") ?? otherwise
      );
    } catch {
      return otherwise;
    }
  }

  /** Gives whether the value outlasts the page. @param {string} name @param {unknown} value */
  set(name, value) {
    try {
      window[this.area].setItem(`${scope} ${name}`, JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, JSON.stringify(value));
    }
    return !this.#unsaved.has(name);
  }

  clear() {
    this.#unsaved.clear();
    unlessBlocked(() => {
      const area = window[this.area];
      for (const name of Object.keys(area)) if (name.startsWith(`${scope} `)) area.removeItem(name);
    });
  }
}

export const tabValues = new Values("sessionStorage");
export const browserValues = new Values("localStorage");

/** Files that will not outlast the page. @type {Map<string, ArrayBuffer>} */
const unsavedFiles = new Map();

/** @template Result @param {() => Result} use */
function unlessBlocked(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** One request to the database of files. It gives undefined where there is none. @param {(store: IDBObjectStore) => IDBRequest} ask @returns {Promise<any>} */
function database(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${scope} files`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const request = ask(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * Files and their names are stored encrypted. The secret is in a cookie, which is the one thing that all tabs share and
 * that a browser drops when it closes. Where cookies are refused, the tab holds the secret.
 */
const cookie = {
  name: () => encodeURIComponent(`lvqviz-${location.port}${path}`),

  read() {
    const pair = unlessBlocked(() => document.cookie.split("; ").find((it) => it.startsWith(`${cookie.name()}=`)));
    return pair?.split("=")[1] ?? "";
  },

  /** With no `until`, it lasts until the browser closes. @param {string} value @param {number} [until] in seconds since 1970 */
  write(value, until) {
    const expires = until ? `; Expires=${new Date(1000 * until).toUTCString()}` : "";
    // Inside another site's frame, only a partitioned cookie is accepted.
    const reach = location.protocol === "https:" ? "Secure; SameSite=None; Partitioned" : "SameSite=Lax";
    unlessBlocked(() =>
      Object.assign(document, { cookie: `${cookie.name()}=${value}; Path=${path}; ${reach}${expires}` }),
    );
  },
};

function secret() {
  const text = cookie.read() || tabValues.get("secret", "");
  return text ? Uint8Array.from(text.split("."), Number) : crypto.getRandomValues(new Uint8Array(32));
}

/** Stores the list of files, and renews the secret for as long as they are to last. @param {StoredFile[]} list */
function saveList(list) {
  const [key, kept] = [secret(), list.filter(({ lasts }) => lasts === "days")];
  cookie.write(key.join("."), Math.max(0, ...kept.map(({ expires }) => expires)));
  if (!cookie.read()) tabValues.set("secret", key.join("."));
  const bytes = sealed(key, new TextEncoder().encode(JSON.stringify(list)));
  return (cookie.read() ? browserValues : tabValues).set("sealed files", [...bytes]) && Boolean(cookie.read());
}

/** Deletes the files that have expired, or whose secret has gone. */
async function removeUnlisted() {
  for (const stored of (await database((store) => store.getAllKeys())) ?? [])
    if (!files.list().some(({ fingerprint }) => fingerprint === stored))
      await database((store) => store.delete(stored));
}

export const files = {
  /** The files that can be read and have not expired, the newest first. @returns {StoredFile[]} */
  list() {
    const bytes = Uint8Array.from((cookie.read() ? browserValues : tabValues).get("sealed files", []));
    /** @type {StoredFile[]} */
    const listed = unlessBlocked(() => JSON.parse(new TextDecoder().decode(unsealed(secret(), bytes)))) ?? [];
    return listed.filter(({ expires }) => 1000 * expires > Date.now());
  },

  /** @param {StoredFile} file @param {ArrayBuffer} content */
  async add(file, content) {
    const lasts = files.list().some(({ lasts }) => lasts === "days") ? "days" : "session";
    const others = () => files.list().filter(({ key }) => key !== file.key);
    const put = (/** @type {IDBObjectStore} */ store) =>
      store.put(sealed(secret(), new Uint8Array(content)), file.fingerprint);
    if (saveList([{ ...file, lasts }, ...others()]) && (await database(put))) return;
    unsavedFiles.set(file.fingerprint, content);
    saveList([{ ...file, lasts: "page" }, ...others()]);
  },

  /** Gives undefined if the browser has lost the file. @param {StoredFile} file */
  async content({ fingerprint }) {
    const stored = await database((store) => store.get(fingerprint));
    return unsavedFiles.get(fingerprint) ?? (stored && unsealed(secret(), stored).buffer);
  },

  /** @param {StoredFile} file */
  unlist(file) {
    saveList(files.list().filter(({ key }) => key !== file.key));
  },

  /** @param {boolean} isKept whether the files outlast the closing of the browser */
  keep(isKept) {
    saveList(
      files.list().map((file) => (file.lasts === "page" ? file : { ...file, lasts: isKept ? "days" : "session" })),
    );
  },
};

/** Call this before anything is read or kept. @param {string} base the app's URL */
export function openStorage(base) {
  path = new URL(base).pathname;
  scope = `lvqviz${path.slice(0, -1)}`;
  removeUnlisted();
  // Earlier versions left files here, with no encryption.
  unlessBlocked(() => localStorage.removeItem("lvqviz files"));
  unlessBlocked(() => indexedDB.deleteDatabase("lvqviz"));
}

/** Removes all that this tab and this browser keep for the app. */
export function clearStorage() {
  for (const kept of [tabValues, browserValues, unsavedFiles]) kept.clear();
  cookie.write("", 1);
  return database((store) => store.clear());
}
