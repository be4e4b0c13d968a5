/** The URL. Only the player writes it. */

// Safari allows a hundred writes in thirty seconds.
const GAP_MS = 320;

/** @param {AbortSignal} signal @returns {(query: string) => void} */
export function linkWriter(signal) {
  const page = location.pathname;
  let wanted = "";
  let resting = false;
  const write = () => {
    resting = !signal.aborted && location.pathname === page && location.search !== `?${wanted}`;
    if (!resting) return;
    history.replaceState(history.state, "", `?${wanted}`);
    setTimeout(write, GAP_MS);
  };
  return (query) => {
    // Streamlit's own options for an iframe are not ours to drop.
    const embedding = location.search.match(/(?<=[?&])embed(_options)?=\w+/g) ?? [];
    wanted = [query, ...embedding].join("&");
    if (!resting) write();
  };
}

/** The parameters that say how a scene is looked at; defaults are left out. @param {Position} position */
export function lookParameters({ phase, table, layers, effects, bare, view }) {
  const digits = view && 6 + Math.max(0, Math.log10(Math.max(...view.map(Math.abs)) / (view[2] - view[0])));
  const values = {
    phase,
    table: table ? 1 : null,
    layers: layers.join("_") || null,
    effects,
    view: view?.map((value) => Number(value.toPrecision(Math.min(17, digits ?? 6)))).join("_"),
    bare: bare ? 1 : null,
  };
  return Object.entries(values)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => `&${name}=${encodeURIComponent(String(value))}`)
    .join("");
}
