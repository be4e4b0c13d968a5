/** Runs compile_archive.py under Pyodide. Arguments: that script, Pyodide's folder, the output folder, the archives. */

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const [script, runtime, folder, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide();
pyodide.runPython(readFileSync(script, "utf8"));
for (const archive of archives) {
  pyodide.FS.writeFile("/tmp/sources.zip", readFileSync(archive));
  pyodide.runPython("compile_archive('/tmp/sources.zip', '/tmp/compiled.zip')");
  writeFileSync(join(folder, basename(archive)), pyodide.FS.readFile("/tmp/compiled.zip"));
}
