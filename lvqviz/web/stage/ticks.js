/**
 * Chooses round ticks with short labels. Where the values are huge, tiny or far from 0, the labels leave out a
 * common offset and factor, which `suffix` states for the axis title.
 * @param {number} low @param {number} high @param {number} least the smallest gap between ticks
 */
export function ticks(low, high, least) {
  const exponent = Math.floor(Math.log10(least));
  const gap = ([1, 2, 5, 10].find((factor) => factor * 10 ** exponent >= least) ?? 10) * 10 ** exponent;
  const coarse = 10 ** (exponent + 3);
  const offset = Math.abs(low) > 100 * coarse ? Math.round(low / coarse) * coarse : 0;
  const factor = exponent > 2 || exponent < -3 ? 10 ** Math.floor(Math.log10(gap) + 1e-9) : 1;

  const first = Math.ceil((low - offset) / gap);
  const count = Math.max(0, Math.floor((high - offset) / gap) - first + 1);
  const values = Array.from({ length: count }, (_, index) => (first + index) * gap);
  /** @param {number} value */
  const text = (value, digits = 9) => {
    const rounded = Number(value.toPrecision(digits));
    const written = Math.abs(rounded) >= 1e6 ? rounded.toExponential() : String(rounded);
    return written.replaceAll("-", "−").replace("+", "");
  };
  const shift = offset ? ` ${offset > 0 ? "−" : "+"} ${text(Math.abs(offset), 15)}` : "";
  return {
    tickvals: values.map((value) => offset + value),
    ticktext: values.map((value) => text(value / factor)),
    suffix: shift + (factor === 1 ? "" : `, in units of ${text(factor)}`),
  };
}
