/**
 * Runs the service under Pyodide. Start it with `new Worker(url, { type: "module" })`.
 *
 * It answers `{id, name, body}` with `{id, reply}`. While it loads it posts `{progress}`, from 0 to exactly 1 when it
 * is ready, or else `{failed}` with a sentence.
 */

const RUNTIME = new URL("../../python/", import.meta.url);
/** The part of the progress that downloading fills. Starting Python fills the rest. */
const DOWNLOAD_SHARE = 0.8;

const SERVICE = `
import site
from pathlib import Path

from lvqviz.service import Service
from lvqviz.service.jobs import run_here

lessons = Path(site.getsitepackages()[0], "own-lessons")
service = Service(lessons=lessons if lessons.exists() else None)

def answer(name, body):
    return tuple(service.answer(name, body.to_bytes(), run_here))

answer
`;

const NOT_STARTED = "Python could not be started. Reload the page, or try a newer browser.";
const CRASHED = "Something went wrong in lvqviz. The browser's console has the details.";

const started = start().catch(console.error);
started.then((answer) => postMessage(answer ? { progress: 1 } : { failed: NOT_STARTED }));

addEventListener("message", async ({ data: { id, name, body } }) => {
  const answer = await started;
  const reply = (await answer?.(name, body).catch(console.error)) ?? failure(answer ? CRASHED : NOT_STARTED);
  postMessage({ id, reply }, { transfer: [reply.body] });
});

/** @param {string} error @returns {Reply} */
function failure(error) {
  return { status: 500, type: "application/json", body: new TextEncoder().encode(JSON.stringify({ error })).buffer };
}

/** @returns {Promise<(name: string, body: Uint8Array) => Promise<Reply>>} */
async function start() {
  const [contents, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download("contents.json").then((response) => response.json()),
    import(new URL("pyodide.js", RUNTIME).href),
    import(new URL("pyodide.asm.js", RUNTIME).href),
  ]);
  const failedDownload = watchDownloads(contents.bytes);
  const folders = { indexURL: RUNTIME.href, packageBaseUrl: RUNTIME.href };
  const [pyodide, ...archives] = await Promise.all([
    Promise.race([loadPyodide({ ...folders, lockFileContents: contents.lock, createPyodideModule }), failedDownload]),
    ...["packages.zip", "lvqviz.zip"].map(async (name) => (await download(name)).arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  const answer = pyodide.runPython(SERVICE);
  const plotly = `${extractDir}/plotly/package_data`;
  return async (name, body) => {
    // An exported offline page needs plotly.js, which the archives leave out because the site has its own copy.
    if (name === "export" && !pyodide.FS.analyzePath(plotly).exists) {
      const content = new Uint8Array(await (await download("../plotly.js")).arrayBuffer());
      pyodide.FS.mkdirTree(plotly);
      pyodide.FS.writeFile(`${plotly}/plotly.min.js`, content);
    }
    const reply = answer(name, body);
    const [status, type, content] = reply.toJs();
    reply.destroy();
    return { status, type, body: content.buffer };
  };
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, RUNTIME));
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}.`);
  return response;
}

/**
 * Pyodide fetches its own files, reports no progress, and waits for ever if one fails. So this watches every fetch.
 * @param {number} total the bytes expected
 * @returns {Promise<never>} rejects when a download fails
 */
function watchDownloads(total) {
  const plainFetch = fetch;
  let [received, percent] = [0, 0];

  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(`${response.url} gave status ${response.status}.`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); part.value; part = await reader.read()) {
      received += part.value.length;
      const reached = Math.floor(100 * DOWNLOAD_SHARE * Math.min(1, received / total));
      if (reached > percent) postMessage({ progress: reached / 100 });
      percent = reached;
    }
  }

  return new Promise((_, reject) => {
    globalThis.fetch = (...request) => {
      const pending = plainFetch(...request);
      pending.then((response) => count(response.clone())).catch(reject);
      return pending.then(withRightType);
    };
  });
}

/** Older web servers do not know WebAssembly's type, and browsers insist on it. @param {Response} response */
function withRightType(response) {
  const type = "application/wasm";
  const isWrong = response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== type;
  return isWrong ? new Response(response.body, { headers: { "Content-Type": type } }) : response;
}
