/** What the visitor's browser keeps: values for one tab or for all, and uploaded files. */

const PREFIX = "lvqviz ";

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
      return JSON.parse(this.#unsaved.get(name) ?? window[this.area].getItem(PREFIX + name) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    try {
      window[this.area].setItem(PREFIX + name, JSON.stringify(value));
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, JSON.stringify(value));
    }
  }
}

export const tabValues = new Values("sessionStorage");
export const browserValues = new Values("localStorage");

/** Files that the database would not take. @type {Map<string, ArrayBuffer>} */
const unsavedFiles = new Map();

/** One request to the database of files. It gives undefined where there is none. @param {(store: IDBObjectStore) => IDBRequest} ask @returns {Promise<ArrayBuffer | string | undefined>} */
function database(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("lvqviz");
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

export const files = {
  /** The files that have not expired, the newest first. @returns {StoredFile[]} */
  list() {
    const listed = browserValues.get("files", /** @type {StoredFile[]} */ ([]));
    const expired = listed.filter(({ expires }) => 1000 * expires < Date.now());
    for (const { key } of expired) files.remove(key);
    return listed.filter((file) => !expired.includes(file));
  },

  /** @param {StoredFile} file @param {ArrayBuffer} content */
  async add(file, content) {
    if (!(await database((store) => store.put(content, file.key)))) unsavedFiles.set(file.key, content);
    browserValues.set("files", [file, ...files.list().filter(({ key }) => key !== file.key)]);
  },

  /** @param {string} key */
  async content(key) {
    return unsavedFiles.get(key) ?? (await database((store) => store.get(key)));
  },

  /** @param {string} key */
  remove(key) {
    const others = browserValues.get("files", /** @type {StoredFile[]} */ ([])).filter((file) => file.key !== key);
    browserValues.set("files", others);
    unsavedFiles.delete(key);
    return database((store) => store.delete(key));
  },
};
