/** Makes a function that says whether its arguments differ from those of its last call, so that drawing can be skipped. */
export function changeDetector() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */ ...now) => {
    const differs = now.length !== last.length || now.some((value, index) => value !== last[index]);
    last = now;
    return differs;
  };
}
