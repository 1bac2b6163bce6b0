// The main flows, in Firefox or WebKit, on Linux. SITE is a folder that `oopdeck site` built.
//   node web/tests/other_browsers.mjs firefox SITE [WORDS]
//   xvfb-run node web/tests/other_browsers.mjs webkit SITE [WORDS]
// With WORDS, only the flows whose names hold them are run. SHOTS=DIR keeps a picture of each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { firefox, webkit } from "./drivers.mjs";

const [name, site, wanted = ""] = process.argv.slice(2);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATIENCE_MS = 1000 * (process.env.OOPDECK_WEB_PATIENCE ?? 180);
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
const browser = await { firefox, webkit }[name]();

async function until(what, isTrue) {
  for (const end = Date.now() + PATIENCE_MS; !(await isTrue()); await pause(300)) {
    assert.ok(Date.now() < end, `never came: ${what}`);
  }
}

/** Gives whether such an element is shown, and calls its method `act`. */
const find = (selector, text = "", act = "") =>
  browser.run(
    (s, t, a) => {
      const all = [...document.querySelectorAll(s)];
      const found = all.find((each) => each.checkVisibility() && each.textContent.includes(t));
      if (a) found?.[a]();
      return Boolean(found);
    },
    selector,
    text,
    act,
  );
const sees = (selector, text, act) => until(`${selector} ${text}`, () => find(selector, text, act));
const press = (label, selector = "button") => sees(selector, label, "click");
const go = (route) => browser.run((to) => location.assign(`#/${to}`), route);
const ASKED = ".question:not(.answered, .waiting)";

async function write(text, selector = ".files .cm-content") {
  await sees(selector, "", "focus");
  await browser.run(() => {
    const key = { key: "a", ctrlKey: true, cancelable: true };
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", key));
  });
  await browser.run((pasted) => {
    const event = new Event("paste", { cancelable: true });
    event.clipboardData = { getData: () => pasted };
    document.activeElement.dispatchEvent(event);
  }, text);
}

async function reply(text) {
  await sees(ASKED);
  await browser.type(`${text}\n`);
}

/** How many of the browser's threads are ready to run at each of twenty looks. */
async function busyThreads() {
  const table = `${execFileSync("ps", ["-e", "-o", "pid=,ppid="])}`.trim().split("\n");
  const pairs = table.map((row) => row.trim().split(/ +/).map(Number));
  const family = [browser.process];
  for (const id of family) family.push(...pairs.filter((p) => p[1] === id).map((p) => p[0]));
  const isRunning = (thread) => {
    try {
      return /\) R /.test(readFileSync(`${thread}/stat`, "utf8"));
    } catch {
      return false; // it has ended
    }
  };
  let threads = family.flatMap((id) =>
    readdirSync(`/proc/${id}/task`).map((thread) => `/proc/${id}/task/${thread}`),
  );
  for (let look = 0; look < 20; look++) {
    threads = threads.filter(isRunning);
    await pause(100);
  }
  return threads.length;
}

const flows = {
  async "the warm-up's first task, typed"() {
    await go("stage/0");
    await press("Show me where to write");
    await browser.type("class Ball:\npass");
    await sees(".celebration", "Task 0.1 passes");
  },
  async "a mistake, its cause and its trace"() {
    await go("stage/1/1.2");
    await sees("h2", "Task 1.2");
    await write(card.replace("+ 2", "+ 1"));
    await sees(".score[data-state=settled]");
    await sees(".failure .cause");
    await press("Step through");
    await sees(".oopdeck-trace", "Card");
    await browser.run(() => history.back());
    await press("Prompt", "[role=tab]");
    await write("input('Who?') + str(Card('♥', 'A').value)", ".typing .cm-content");
    await press("Run", ".typing button");
    await reply("Ada");
    await sees(".repl .log", "'Ada13'");
    await press("Result", "[role=tab]");
  },
  async "a runaway is stopped at its line, and no worker outlives it"() {
    await go("stage/1/1.2");
    await sees("h2", "Task 1.2");
    const line = card.split(VALUE)[0].split("\n").length;
    for (const use of ["list", "sum"]) {
      await write(card.replace(VALUE, `return ${use}(__import__("itertools").count())`));
      await sees(".failure", `return ${use}`);
      await sees(".verdict .place", `line ${line}`);
    }
    await until("a quiet browser", async () => (await busyThreads()) === 0);
  },
  async "the work survives a reload, a download and loading it again"() {
    await go("stage/1/1.2");
    await sees("h2", "Task 1.2");
    await write(`${card}# kept\n`);
    await browser.open("about:blank");
    await browser.open(`${address}#/work`);
    await browser.run(() => {
      URL.createObjectURL = (blob) => {
        globalThis.zip = blob;
      };
      HTMLAnchorElement.prototype.click = () => {};
    });
    await press("Download my work");
    await press("Download", "dialog button");
    await until("the zip", () => browser.run(() => Boolean(globalThis.zip)));
    await browser.run(() => {
      localStorage.clear();
      const [chooser, chosen] = [document.querySelector("[type=file]"), new DataTransfer()];
      chosen.items.add(new File([globalThis.zip], "submission.zip"));
      chooser.files = chosen.files;
      chooser.dispatchEvent(new Event("change"));
    });
    await press("Load it");
    await sees("[role=status]", "Loaded");
    assert.ok(await browser.run(() => Object.values(localStorage).join().includes("# kept")));
  },
  async "a lesson's cell"() {
    await go("lessons");
    await sees("h1", "Lessons");
    await browser.run(() => location.assign(document.querySelector(".tiles a").href));
    await write("6 * 7", ".cell .cm-content");
    await press("Run", ".cell button");
    await sees(".cell .output", "42");
  },
  async "Timed Snap runs out of time"() {
    await go("play/5");
    await reply("Ada");
    await reply("Bo");
    await press("Start", ".rules button");
    await until("a missed match", async () => {
      await find(`${ASKED}:not(.timed) .replies button`, "", "click");
      return find(".log", "missed it");
    });
    await sees(".ending", "is the winner");
  },
  async "a battle against the computer"() {
    await go("play/7");
    await press("Start", ".rules button");
    for (const label of ["Play", "Vampire", "computer"]) await press(label, `${ASKED} button`);
    await sees(".duel .die");
    await press("Skip ahead");
    await sees(".ending", "You ");
  },
  async "it works offline"() {
    await browser.run(() => navigator.serviceWorker.ready.then(() => {}));
    server.close();
    server.closeAllConnections();
    await browser.open("about:blank");
    await browser.open(`${address}#/stage/1`);
    await sees(".steps .passed");
  },
};

try {
  await browser.open(address);
  const hasJspi = await browser.run(() => "Suspending" in WebAssembly);
  console.log(`${browser.version}, with Promise Integration: ${hasJspi}`);
  for (const [title, flow] of Object.entries(flows).filter(([each]) => each.includes(wanted))) {
    await flow();
    console.log(`ok: ${title}`);
    const { SHOTS } = process.env;
    if (SHOTS) writeFileSync(join(SHOTS, `${name} ${title}.png`), await browser.screenshot());
  }
} catch (error) {
  console.error(await browser.run(() => document.querySelector(".dock, .game")?.textContent));
  throw error;
} finally {
  await browser.close();
  server.close();
}
