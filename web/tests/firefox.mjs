// The main flows, in Firefox. Run: node web/tests/firefox.mjs SITE [FIREFOX]
// SITE is a folder that `oopdeck site` built. Playwright cannot drive a stock Firefox; Puppeteer can.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import puppeteer from "puppeteer-core";

const [site, program] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const card = readFileSync(new URL("../../solutions/s1_deck/card.py", import.meta.url), "utf8");
const VALUE = "return SYMBOLS.index(self.symbol) + 2";

const server = createServer((request, response) => {
  const path = new URL(request.url, "http://x").pathname.replace(/\/$/, "/index.html");
  try {
    const content = readFileSync(join(site, path.replace(/^\/course/, "")));
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(content);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const address = `http://127.0.0.1:${server.address().port}/course/`;

const executablePath =
  program ??
  execFileSync("sh", ["-c", "command -v firefox || command -v firefox-esr"]).toString().trim();
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
const scratch = mkdtempSync(join(tmpdir(), "oopdeck-"));
const page = await browser.newPage();
await page.setViewport({ width: 1366, height: 768 });
page.setDefaultTimeout(180_000);

const sees = (selector, text = "") =>
  page.waitForFunction(
    (s, t) =>
      [...document.querySelectorAll(s)].some(
        (e) => e.checkVisibility() && e.textContent.includes(t),
      ),
    { polling: 100 },
    selector,
    text,
  );

async function press(label, selector = "button") {
  await sees(selector, label);
  const find = (s, t) =>
    [...document.querySelectorAll(s)].find((e) => e.checkVisibility() && e.textContent.includes(t));
  await (await page.evaluateHandle(find, selector, label)).click();
}

const go = (route) => page.evaluate((to) => location.assign(`#/${to}`), route);

async function write(text, selector = ".cm-content") {
  await page.waitForSelector(selector);
  await page.focus(selector);
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.evaluate((pasted) => document.execCommand("insertText", false, pasted), text);
}

async function reply(text) {
  await sees(".question:not(.answered)");
  await page.type(".question input", `${text}\n`);
}

const flows = {
  async "a mistake, its diagnosis and its trace"() {
    await page.goto(`${address}#/stage/1`);
    await write(card.replace("+ 2", "+ 1"));
    await sees(".task.open .diagnosis");
    await press("Step through", ".failure button");
    await sees(".oopdeck-trace", "Card");
    await press("Back to my code");
  },
  async "the prompt, with a question"() {
    await press("Prompt", "[role=tab]");
    await page.type(".typing textarea", "input('Who?') + str(Card('♥', 'A').value)\n");
    await reply("Ada");
    await sees(".repl .log", "'Ada13'");
    await press("Results", "[role=tab]");
  },
  async "runaway code is stopped at its line"() {
    const line = card.split(VALUE)[0].split("\n").length;
    for (const use of ["sum", "list"]) {
      await write(card.replace(VALUE, `return ${use}(__import__("itertools").count())`));
      await sees(".task.open .failure", `return ${use}`);
      await sees(".task.open .place", `line ${line}`);
    }
  },
  async "the work survives a reload, a download and loading it again"() {
    await write(`${card}# kept\n`);
    await page.reload();
    await go("work");
    await page.evaluate(() => {
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) => {
        globalThis.zip = blob;
        return createObjectURL(blob);
      };
      HTMLAnchorElement.prototype.click = () => {};
    });
    await press("Download my work");
    await page.waitForFunction(() => globalThis.zip, { polling: 100 });
    const bytes = await page.evaluate(async () => [...new Uint8Array(await zip.arrayBuffer())]);
    writeFileSync(join(scratch, "submission.zip"), new Uint8Array(bytes));
    await page.evaluate(() => localStorage.clear());
    await (await page.$("input[type=file]")).uploadFile(join(scratch, "submission.zip"));
    await press("Load it");
    await sees("[role=status]", "Loaded");
    assert.ok(
      await page.evaluate(() => Object.values(localStorage).some((t) => t.includes("# kept"))),
    );
  },
  async "a lesson's cell"() {
    await go("lessons");
    await press("", ".tiles a");
    await write("6 * 7", ".cell .cm-content");
    await press("Run", ".cell button");
    await sees(".cell .output", "42");
  },
  async "Timed Snap runs out of time"() {
    await go("play/5");
    await reply("Ada");
    await reply("Bo");
    while (!(await page.$(".question.timed"))) {
      await sees(".question:not(.answered)");
      const prompt = await page.$eval(".prompt", (each) => each.textContent);
      if (!prompt.includes("snap")) await reply(prompt.includes("again") ? "y" : "");
    }
    await sees(".log", "missed it");
  },
  async "it works offline"() {
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    server.close();
    server.closeAllConnections();
    await page.goto("about:blank");
    await page.goto(`${address}#/stage/1`);
    await sees(".task.passed");
  },
};

try {
  console.log(
    await browser.version(),
    "with JSPI:",
    await page.evaluate(() => "Suspending" in WebAssembly),
  );
  for (const [name, flow] of Object.entries(flows)) {
    await flow();
    console.log(`ok: ${name}`);
  }
} catch (error) {
  console.error(await page.evaluate(() => document.querySelector(".side, main")?.textContent));
  throw error;
} finally {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
}
