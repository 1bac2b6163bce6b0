// Pyodide's standard library is source, and compiling it is half the time that Python takes to
// start. This compiles, once and with Pyodide itself, the modules that every start needs.
import { loadPyodide } from "pyodide";

const SCRIPT = `
import concurrent.futures.thread, dataclasses, json, random, signal, tempfile, tomllib
import importlib.util, marshal, sys, zipfile

library = sys.modules["dataclasses"].__loader__.archive
needed = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
unchecked_header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with zipfile.ZipFile(library) as sources, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if f"{library}/{name}" in needed:
            code = compile(content, f"{library}/{name}", "exec")
            name, content = f"{name}c", unchecked_header + marshal.dumps(code)
        compiled.writestr(zipfile.ZipInfo(name), content)
`;

/** A zip that is not compressed: the site compresses it whole, which comes out smaller. */
export async function standardLibrary() {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.runPython(SCRIPT);
  return pyodide.FS.readFile("/compiled.zip");
}
