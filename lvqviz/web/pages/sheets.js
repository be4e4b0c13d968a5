import { button, div, el } from "../dom.js";

const COLUMNS = ["x₁", "x₂", "class"];

/**
 * The dialog in which an exercise is typed. It stays open, with all that was typed, until `apply` accepts it.
 * @param {HTMLElement} root @param {Sheets} sheets @param {(sheets: Sheets) => Promise<void>} apply
 */
export function openSheets(root, sheets, apply) {
  const [points, prototypes] = [sheet("Points", sheets.points), sheet("Prototypes", sheets.prototypes)];
  const order = el("input", { value: sheets.order, placeholder: "as listed; or row numbers, such as 2 1 3 1" });
  const fault = el("p", { class: "lvq-fault", role: "alert" });
  const form = el(
    "form",
    {},
    el("h2", {}, "Type an exercise"),
    el("p", {}, "Clear a row to remove it. You can paste rows from a spreadsheet."),
    div("lvq-sheets", points.element, prototypes.element),
    el("label", {}, "Sample order", order),
    fault,
    div(
      "lvq-actions",
      el("button", { class: "lvq-primary" }, "Apply"),
      button("Cancel", () => dialog.close()),
    ),
  );
  const dialog = el("dialog", { class: "lvq-dialog", "aria-label": "Type an exercise" }, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply({ points: points.rows(), prototypes: prototypes.rows(), order: order.value }).then(
      () => dialog.close(),
      (error) => {
        fault.textContent = error.message;
      },
    );
  });
  dialog.addEventListener("close", () => dialog.remove());
  root.append(dialog);
  dialog.showModal();
}

/** A table that always ends in one blank row. @param {string} title @param {string[][]} given */
function sheet(title, given) {
  /** @type {HTMLInputElement[][]} */
  const cells = [];
  const body = el("tbody");

  function addRow() {
    const row = cells.length;
    cells.push(
      COLUMNS.map((column) =>
        el("input", { "aria-label": `${title}, row ${row + 1}, ${column}`, autocomplete: "off" }),
      ),
    );
    cells[row].forEach((cell, column) => {
      cell.addEventListener("input", () => row === cells.length - 1 && addRow());
      cell.addEventListener("paste", (event) => {
        const text = event.clipboardData?.getData("text").trim() ?? "";
        if (!/[\t\n]/.test(text)) return;
        event.preventDefault();
        fill(
          text.split(/\r?\n/).map((line) => (line.includes("\t") ? line.split("\t") : line.trim().split(/[;,]? +|;/))),
          row,
          column,
        );
      });
    });
    body.append(
      el("tr", {}, el("th", { scope: "row" }, String(row + 1)), ...cells[row].map((cell) => el("td", {}, cell))),
    );
  }

  /** @param {string[][]} rows */
  function fill(rows, top = 0, left = 0) {
    while (cells.length <= top + rows.length) addRow();
    rows.forEach((texts, row) => {
      cells[top + row].slice(left).forEach((cell, column) => {
        cell.value = texts[column] ?? cell.value;
      });
    });
  }

  fill(given);
  const heading = el("tr", {}, ...["row", ...COLUMNS].map((name) => el("th", { scope: "col" }, name)));
  return {
    element: el("table", {}, el("caption", {}, title), el("thead", {}, heading), body),
    rows: () => cells.map((row) => row.map(({ value }) => value)),
  };
}
