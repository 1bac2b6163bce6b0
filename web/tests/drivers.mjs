// Firefox and WebKit, behind the same few calls. Playwright drives only its own builds of them.
import { execFileSync, spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";

export async function firefox() {
  const found = execFileSync("sh", ["-c", "command -v firefox || command -v firefox-esr"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: `${found}`.trim() });
  const page = await browser.newPage();
  await page.setViewport({ width: 1366, height: 650 });
  page.setDefaultTimeout(180_000);
  return {
    version: await browser.version(),
    process: browser.process().pid,
    open: (address) => page.goto(address),
    run: (script, ...values) => page.evaluate(script, ...values),
    type: (text) => page.keyboard.type(text),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** Needs a display, such as that of xvfb-run. */
export async function webkit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const options = { method, body: body && JSON.stringify(body) };
    const { value } = await (await fetch(`http://127.0.0.1:${port}/${path}`, options)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  for (let tries = 0; tries < 100 && !(await call("status").catch(() => null)); tries++) {
    await pause(200);
  }
  const { sessionId, capabilities } = await call("session", { capabilities: {} });
  const session = `session/${sessionId}`;
  await call(`${session}/timeouts`, { script: 180_000 });
  await call(`${session}/window/rect`, { width: 1366, height: 700 });
  const strokes = (letter) =>
    ["keyDown", "keyUp"].map((type) => ({ type, value: letter === "\n" ? "\ue007" : letter }));
  return {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    process: driver.pid,
    open: (url) => call(`${session}/url`, { url }),
    run: (script, ...args) =>
      call(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
    type: (text) =>
      call(`${session}/actions`, {
        actions: [{ type: "key", id: "keys", actions: [...text].flatMap(strokes) }],
      }),
    screenshot: async () => Buffer.from(await call(`${session}/screenshot`), "base64"),
    close: () => call(session, undefined, "DELETE").finally(() => driver.kill()),
  };
}

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}
