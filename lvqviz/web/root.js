import { div, el } from "./dom.js";
import { DARK, paletteCss, themeOf } from "./palette.js";

/**
 * The element that holds a player. It follows the page's theme, and tells its stages of a change.
 * @param {HTMLElement} parent @param {string} kind
 */
export function createRoot(parent, kind) {
  const root = div(`lvq lvq-${kind}`, el("style", {}, paletteCss()));
  parent.style.container = "lvq / inline-size";
  parent.append(root);
  const followTheme = () => {
    root.style.colorScheme = themeOf(root) === DARK ? "dark" : "light";
    for (const stage of root.querySelectorAll(".lvq-stage")) stage.dispatchEvent(new Event("themechange"));
  };
  // Nothing else announces a change of inherited colour, so the style sheet gives it a brief transition.
  root.addEventListener("transitionend", (event) => event.target === root && followTheme());
  followTheme();
  return root;
}
