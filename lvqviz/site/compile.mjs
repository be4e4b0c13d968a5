/** Runs compile_archive.py under Pyodide. Arguments: that script, Pyodide's folder, and the archive to rewrite. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [script, runtime, archive] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide();
pyodide.runPython(readFileSync(script, "utf8"));
pyodide.FS.writeFile("/tmp/sources.zip", readFileSync(archive));
pyodide.runPython("compile_archive('/tmp/sources.zip', '/tmp/compiled.zip')");
writeFileSync(archive, pyodide.FS.readFile("/tmp/compiled.zip"));
