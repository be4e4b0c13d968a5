/** The addresses that this tab has shown: for Undo and Redo, and for coming back to a page or a dataset. */

import { tabValues } from "./storage.js";

const MOST_UNDONE = 100;
const MOST_SUBJECTS = 30;
/** This is left out of what is remembered, since nobody who comes back to their work has asked for Present. */
export const PRESENTING = "&bare=1";

/** @typedef {{ query: string, address: string, undo: string[], redo: string[], subjects: [string, string][] }} Lists */

/** One page's addresses. */
export class Visited {
  /** @param {string} page */
  constructor(page) {
    this.page = page;
    this.name = `visited ${page}`;
    /** @type {Lists} */
    this.lists = tabValues.get(this.name, { query: "", address: "", undo: [], redo: [], subjects: [] });
  }

  /** The last address for each set of points, the latest first. The playground's follow. @returns {string[]} */
  get recent() {
    return [...this.lists.subjects.map(([, address]) => address), ...(this.page ? new Visited("").recent : [])];
  }

  /**
   * Notes that the address `shown` is on screen. If its experiment is another, the last one can be returned to.
   * @param {PageView} view @param {string} shown @param {"new" | "undo" | "redo" | "same gesture"} reason
   */
  record({ query, subject }, shown, reason) {
    const address = shown.replace(PRESENTING, "");
    const { lists } = this;
    if (reason === "undo" || reason === "redo") {
      lists[reason].pop();
      lists[reason === "undo" ? "redo" : "undo"].push(lists.address);
    } else if (reason === "new" && lists.address && query !== lists.query) {
      Object.assign(lists, { undo: [...lists.undo.slice(1 - MOST_UNDONE), lists.address], redo: [] });
    }
    const others = lists.subjects.filter(([other]) => other !== subject).slice(0, MOST_SUBJECTS);
    Object.assign(lists, { query, address, subjects: [[subject, address], ...others] });
  }

  save() {
    tabValues.set(this.name, this.lists);
  }
}
