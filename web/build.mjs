// Bundles the site's scripts and styles: node build.mjs OUT PACKAGE
// `oopdeck site` runs this. PACKAGE is the folder of the Python package, which has the trace viewer.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { standardLibrary } from "./precompile.mjs";

const [out, python] = process.argv.slice(2);

const { metafile } = await build({
  entryPoints: {
    app: "src/main.ts",
    frame: "src/python/frame.ts",
    worker: "src/python/worker.ts",
    offline: "src/service-worker.ts",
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
for (const name of ["index.html", "icon.svg"]) {
  copyFileSync(join("src", name), join(out, name));
}

const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
writeFileSync(join(out, "licences.txt"), [...new Set(bundled)].sort().map(licence).join("\n\n"));

function licence(folder) {
  const about = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8"));
  const source = about.repository?.url ?? about.repository ?? "";
  return [`==== ${about.name} ${about.version} (${about.license}) ${source}`, ...texts].join(
    "\n\n",
  );
}
