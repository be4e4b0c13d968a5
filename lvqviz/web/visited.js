/** The addresses that this tab has shown: for Undo and Redo, and for coming back to a page or a dataset. */

import { tabValues } from "./storage.js";

const MOST_UNDONE = 100;
const MOST_SUBJECTS = 30;
/** Addresses are remembered without these, so that coming back to earlier work never starts a presentation. */
const PRESENTING = /&(bare|slide|part)=\w*/g;

/** @typedef {{ query: string, address: string, undo: string[], redo: string[], subjects: [string, string][] }} Lists */
/** @typedef {"new" | "replace" | "undo" | "redo"} Reason */

/** The addresses of one page. */
export class Visited {
  /** @param {string} page */
  constructor(page) {
    this.page = page;
    /** @type {Lists} */
    this.lists = tabValues.get(`visited ${this.page}`, { query: "", address: "", undo: [], redo: [], subjects: [] });
  }

  /** Lists the last address for each set of points, newest first: this page's, then the playground's. @returns {string[]} */
  get recent() {
    return [...this.lists.subjects.map(([, address]) => address), ...(this.page ? new Visited("").recent : [])];
  }

  /**
   * Notes that the address `shown` is on screen. If its experiment is new, the last address becomes a step of Undo.
   * @param {PageView} view @param {string} shown @param {Reason} reason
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
    tabValues.set(`visited ${this.page}`, this.lists);
  }
}
