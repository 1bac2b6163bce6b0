// Runs in a sandboxed frame, whose origin is nobody's. The worker that it starts inherits that, and
// the frame's ban on the network. So no Python code can reach the page, its storage or a server.

addEventListener(
  "message",
  (event: MessageEvent<string>) => {
    const script = new Blob([event.data], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script));
    worker.postMessage(null, [...event.ports]);
    addEventListener("pagehide", () => worker.terminate());
  },
  { once: true },
);
