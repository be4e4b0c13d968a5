/** For the random walk: describes all that a page shows, and finds every control on it. */
(() => {
  const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  // An address does not hold these: messages, Undo, the pointer, and what is typed but not yet sent.
  const PASSING = `.lvq-notices, .lvq-errors, .lvq-remark, [data-walk], .lvq-tooltip, [data-testid=lvq-cursor],
    form [role=alert], .lvq-output, [data-testid=stSliderTickBar], defs`;
  const ATTRIBUTES = `d transform points href x y cx cy r fill data-on data-step data-phase aria-label aria-pressed
    aria-checked aria-current aria-expanded disabled hidden min max`.split(/\s+/);
  const CONTROLS = "button, a[href], summary, select, textarea, input:not([type=hidden], [readonly])";
  // These open another tab or the printer's dialog, or put the sidebar away.
  const AVOIDED = `[target=_blank], [target=_blank] *, [data-print], dialog *, [data-testid=stSidebarHeader] *,
    [aria-label^="Help for"], [data-testid=stSelectbox] button, :disabled`;

  function describe(node, lines) {
    if (node instanceof Text && node.data.trim()) lines.push(node.data.trim());
    if (!(node instanceof Element) || node.matches(PASSING)) return lines;
    const facts = ATTRIBUTES.filter((name) => node.hasAttribute(name)).map((it) => `${it}=${node.getAttribute(it)}`);
    if (node.matches(".main-svg path")) {
      const { fill, stroke, strokeWidth } = node.style;
      facts.unshift(fill.replace(/url.*/, "a pattern"), Number.parseFloat(strokeWidth) ? stroke : "");
    }
    if (node.matches(".lvq-handle, .lvq-future")) facts.push(node.style.translate);
    if (node.matches(":is(input, select):not(form *, [readonly])")) facts.push(node.value, node.checked);
    if (facts.length) lines.push(`<${node.localName} ${facts.join(" ")}>`);
    for (const child of node.childNodes) describe(child, lines);
    return lines;
  }

  /** What the user would click: Streamlit draws a label in place of a switch or a radio button. */
  const face = (control) =>
    control.matches(":is([type=radio], [type=checkbox]):not(.lvq *)") ? control.closest("label") : control;

  function isReachable(control) {
    const menu = control.closest(".lvq-menu");
    const shown = menu ? document.querySelector(`[popovertarget=${menu.id}]`) : face(control);
    return (
      !control.matches(AVOIDED) && !control.closest("[inert]") && shown.checkVisibility({ visibilityProperty: true })
    );
  }

  window.walker = {
    screen: () =>
      all(".lvq, [data-testid=stSidebarUserContent]").flatMap((part) =>
        part.checkVisibility() ? describe(part, []) : [],
      ),
    controls: [],

    find() {
      const regions = all(".lvq, [data-testid=stSidebarUserContent]");
      const found = regions.flatMap((region) => all(CONTROLS, region)).filter(isReachable);
      walker.controls = found.map(face);
      return found.map((control) => {
        const label = control.ariaLabel ?? (control.labels?.[0] ?? control).textContent;
        return {
          kind: control.getAttribute("role") === "combobox" ? "combobox" : control.type || control.localName,
          name: label.trim().slice(0, 60),
          menu: control.closest(".lvq-menu")?.id ?? "",
          is_ours: Boolean(control.closest(".lvq")),
        };
      });
    },

    /** Which folds are open. Each is the user's own business, but changes what can be compared. */
    folds: () => all("details").map((fold) => fold.open),
  };
})();
