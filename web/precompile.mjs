// Pyodide's standard library is source, and compiling it is half the time that Python takes to
// start. This compiles, once and with Pyodide itself, the modules that every start needs.
import { loadPyodide } from "pyodide";

const SCRIPT = `
import concurrent.futures.thread, dataclasses, json, random, signal, tempfile, tomllib
import _imp, importlib.util, marshal, re, sys, zipfile

library = sys.modules["dataclasses"].__loader__.archive
needed = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
# Nobody asks for help() on these, so their docstrings need not be downloaded.
plumbing = "asyncio/", "compression/", "concurrent/", "logging/", "socket", "ssl", "subprocess", "zipfile/"
# The first two are in the interpreter as C. The others need a network.
unusable = "_pydatetime", "_pydecimal", "ftplib", "imaplib", "poplib", "smtplib", "wsgiref/", "xmlrpc/"
unchecked_header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with zipfile.ZipFile(library) as sources, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        if _imp.is_frozen(name.removesuffix(".py").replace("/", ".")):
            continue  # it is inside the interpreter already
        if name.startswith(unusable):
            continue
        content = sources.read(name)
        if f"{library}/{name}" in needed:
            code = compile(content, f"{library}/{name}", "exec", optimize=2 * name.startswith(plumbing))
            name, content = f"{name}c", unchecked_header + marshal.dumps(code)
        elif name.endswith(".py"):  # comments inside functions; the lines keep their numbers
            content = re.sub(rb"(?m)^ +# .*[a-z.]$", b"", content)
        compiled.writestr(zipfile.ZipInfo(name), content)
`;

/** A zip that is not compressed: the site compresses it whole, which comes out smaller. */
export async function standardLibrary() {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.runPython(SCRIPT);
  return pyodide.FS.readFile("/compiled.zip");
}
