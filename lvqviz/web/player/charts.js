import { all, el } from "../dom.js";

/** Draws each Plotly figure that Python has put in a data-figure, in the page's own colours. @param {Element} parent */
export function drawCharts(parent) {
  for (const element of all(parent, "[data-figure]")) {
    const { data, layout } = JSON.parse(element.dataset.figure ?? "");
    const { color, fontFamily, fontSize } = getComputedStyle(element);
    const font = { color, family: fontFamily, size: 0.9 * Number.parseFloat(fontSize) };
    const plot = element.firstElementChild ?? element.appendChild(el("div"));
    // Plotly follows its element's size only after a delay, for which a printer does not wait.
    const [width, height] = matchMedia("print").matches ? [element.clientWidth, element.clientHeight] : [null, null];
    // Plotly's automatic margins depend on what it drew before, so these follow the type instead.
    const margin = { ...layout.margin, l: 4.3 * font.size, b: 3.1 * font.size };
    const style = { margin, paper_bgcolor: "#0000", plot_bgcolor: "#0000", width, height, autosize: !width, font };
    Plotly.react(plot, data, { ...layout, ...style }, { displayModeBar: false, responsive: true });
  }
}
