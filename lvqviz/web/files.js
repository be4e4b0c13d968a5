/**
 * The user's uploads. They and their names are stored encrypted, with a secret in a cookie, because only a cookie is
 * both shared by all tabs and dropped when the browser closes. Where cookies are refused, the tab holds the secret.
 */

import { decrypted, encrypted } from "./cipher.js";
import { attempt, browserValues, scope, tabValues } from "./storage.js";

/** A file that the browser refuses to store lasts as long as the page. @type {Map<string, ArrayBuffer>} */
const unsaved = new Map();

export const files = {
  /** Lists the files that can be read and have not expired, the newest first. @returns {StoredFile[]} */
  list() {
    // Reading a cookie is slow, and every message lists the files.
    if (![browserValues, tabValues].some((values) => values.get("sealed files", null))) return [];
    const bytes = Uint8Array.from(placeOfList().get("sealed files", []));
    /** @type {StoredFile[]} */
    const listed = attempt(() => JSON.parse(new TextDecoder().decode(decrypted(secret(), bytes)))) ?? [];
    return listed.filter(({ expires }) => 1000 * expires > Date.now());
  },

  /** @param {StoredFile} file @param {ArrayBuffer} content */
  async add(file, content) {
    const lasts = files.list().some(({ lasts }) => lasts === "days") ? "days" : "session";
    const put = (/** @type {IDBObjectStore} */ store) =>
      store.put(encrypted(secret(), new Uint8Array(content)), file.fingerprint);
    if (saveList([{ ...file, lasts }, ...listWithout(file)]) && (await database(put))) return;
    unsaved.set(file.fingerprint, content);
    saveList([{ ...file, lasts: "page" }, ...listWithout(file)]);
  },

  /** Gives undefined, and takes the file off the list, if the browser has lost it. @param {StoredFile} file */
  async content(file) {
    const stored = await database((store) => store.get(file.fingerprint));
    const content = unsaved.get(file.fingerprint) ?? (stored && decrypted(secret(), stored).buffer);
    if (!content) saveList(listWithout(file));
    return content;
  },

  /** @param {boolean} isKept whether the files outlast the closing of the browser */
  keep(isKept) {
    const lasts = isKept ? "days" : "session";
    saveList(files.list().map((file) => (file.lasts === "page" ? file : { ...file, lasts })));
  },

  clear() {
    unsaved.clear();
    writeCookie("", 1);
    return database((store) => store.clear());
  },

  /** Deletes files that have expired or lost their secret, and those that earlier releases stored unencrypted. */
  async removeOld() {
    attempt(() => localStorage.removeItem("lvqviz files"));
    attempt(() => indexedDB.deleteDatabase("lvqviz"));
    for (const stored of (await database((store) => store.getAllKeys())) ?? [])
      if (!files.list().some(({ fingerprint }) => fingerprint === stored))
        await database((store) => store.delete(stored));
  },
};

/** @param {StoredFile} file */
const listWithout = (file) => files.list().filter(({ key }) => key !== file.key);
const placeOfList = () => (readCookie() ? browserValues : tabValues);
const cookieName = () => encodeURIComponent(`lvqviz-${location.port}${scope.path}`);

/** Renews the secret for as long as the files are to last. Gives whether other tabs can read the list. @param {StoredFile[]} list */
function saveList(list) {
  const [key, kept] = [secret(), list.filter(({ lasts }) => lasts === "days")];
  writeCookie(key.join("."), Math.max(0, ...kept.map(({ expires }) => expires)));
  if (!readCookie()) tabValues.set("secret", key.join("."));
  const bytes = encrypted(key, new TextEncoder().encode(JSON.stringify(list)));
  return placeOfList().set("sealed files", [...bytes]) && Boolean(readCookie());
}

function secret() {
  const text = readCookie() || tabValues.get("secret", "");
  return text ? Uint8Array.from(text.split("."), Number) : crypto.getRandomValues(new Uint8Array(32));
}

function readCookie() {
  const pair = attempt(() => document.cookie.split("; ").find((it) => it.startsWith(`${cookieName()}=`)));
  return pair?.split("=")[1] ?? "";
}

/** @param {string} value @param {number} until in seconds since 1970, or 0 for until the browser closes */
function writeCookie(value, until) {
  const expires = until ? `; Expires=${new Date(1000 * until).toUTCString()}` : "";
  // Inside another site's frame, only a partitioned cookie is accepted.
  const sites = location.protocol === "https:" ? "Secure; SameSite=None; Partitioned" : "SameSite=Lax";
  const cookie = `${cookieName()}=${value}; Path=${scope.path}; ${sites}${expires}`;
  attempt(() => Object.assign(document, { cookie }));
}

/** Makes one request, which gives undefined if it fails. @param {(store: IDBObjectStore) => IDBRequest} ask @returns {Promise<any>} */
function database(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`${scope.prefix}files`);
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
