// Bundles the site's scripts and styles: node build.mjs OUT PACKAGE
// `oopdeck site` runs this. PACKAGE is the folder of the Python package, which has the trace viewer.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licences } from "./licences.mjs";
import { standardLibrary } from "./precompile.mjs";

const [out, python] = process.argv.slice(2);

const { metafile } = await build({
  entryPoints: {
    app: "src/main.ts",
    frame: "src/python/frame.ts",
    worker: "src/python/worker.ts",
    offline: "src/service-worker.ts",
    teachers: "src/teachers/main.ts",
    "teachers-worker": "src/teachers/worker.ts",
  },
  outdir: out,
  bundle: true,
  minify: true,
  metafile: true,
  target: "es2022",
  logLevel: "error",
  alias: { oopdeck: python },
  external: ["node:*", "ws"], // Pyodide imports these only under Node
  define: { "import.meta.url": '"file:///pyodide/"' },
});

copyFileSync("node_modules/pyodide/pyodide.asm.wasm", join(out, "pyodide.asm.wasm"));
writeFileSync(join(out, "python_stdlib.zip"), await standardLibrary());
for (const name of ["index.html", "teachers.html", "icon.svg"]) {
  copyFileSync(join("src", name), join(out, name));
}

writeFileSync(join(out, "licences.txt"), licences(Object.keys(metafile.inputs)));
