// Runs a built site's Python under Node: node on_node.mjs SITE SLOWER
// Each line of input is a job, as the page would send it. Each line of output is its reply.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { loadPyodide } from "pyodide";

const entry = fileURLToPath(new URL("../src/python/runtime.ts", import.meta.url));
const [built] = buildSync({
  entryPoints: [entry],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;
const { Runtime } = await import(`data:text/javascript,${encodeURIComponent(built.text)}`);

const [site, slower] = process.argv.slice(2);
// A clock that runs fast stands for a computer that is slow.
const now = performance.now.bind(performance);
performance.now = () => now() * Number(slower);

const page = readFileSync(join(site, "index.html"), "utf8");
const addresses = JSON.parse(page.match(/id="assets">(.*?)<\/script>/)[1]);
const asset = (name) => readFileSync(join(site, addresses[name]));

const scratch = mkdtempSync(join(tmpdir(), "oopdeck-"));
const stdLibURL = join(scratch, "python_stdlib.zip");
writeFileSync(stdLibURL, gunzipSync(asset("python_stdlib.zip")));
const pyodide = await loadPyodide({ stdLibURL, stdout: console.error });
rmSync(scratch, { recursive: true });

const runtime = new Runtime((message) => message.includes('"alive"}') || console.log(message));
await runtime.start(pyodide, asset("course.zip"), asset("libraries.zip"));
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.answer) runtime.answer(message.answer);
  else void runtime.run(message);
}
