// Keeps a copy of the whole site, so that it works offline after one visit.

declare const self: ServiceWorkerGlobalScope;
/** `oopdeck site` writes this above the script. An asset's name changes with its content. */
declare const ASSETS: string[];

const CACHE = `oopdeck ${self.registration.scope}`;
const PAGE = self.registration.scope;
const PATIENCE_MS = 3000;

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
self.addEventListener("fetch", (event) => {
  const address = withoutQuery(event.request.url);
  if (isThePage(address) && event.request.mode === "navigate") {
    event.respondWith(newestPage(event.request.url));
  } else if (addresses().includes(address)) event.respondWith(asset(event.request));
});

function isThePage(address: string): boolean {
  return address === PAGE || address === `${PAGE}index.html`;
}

function addresses(): string[] {
  return ASSETS.map((path) => new URL(path, PAGE).href);
}

/** The page goes in last, so that the stored page never names an asset that is not stored. */
async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const address of addresses()) {
    if (!(await cache.match(address))) await cache.put(address, await fetchToKeep(address));
  }
  await cache.put(PAGE, await fetchToKeep(PAGE));
  await self.skipWaiting();
}

/** A sign-in page must not be kept in the place of what was asked for. */
async function fetchToKeep(address: string): Promise<Response> {
  const response = await fetch(address, { cache: address === PAGE ? "no-cache" : "default" });
  const reached = withoutQuery(response.url);
  const isRight = address === PAGE ? isThePage(reached) : reached === address;
  if (!response.ok || !isRight) throw new Error(`${address} could not be fetched`);
  // A browser refuses to show a page that is marked as redirected, and a copy has no such mark.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return new Response(await response.blob(), { headers });
}

function withoutQuery(address: string): string {
  return address.replace(/[?#].*/, "");
}

async function dropOlderBuilds(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (![PAGE, ...addresses()].includes(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

/** A redirect is handed to the browser, which follows it as it would without this worker. */
async function newestPage(address: string): Promise<Response> {
  const stored = await caches.match(PAGE, { cacheName: CACHE });
  const options = { cache: "no-cache", redirect: "manual" } as const;
  if (!stored) return fetch(address, options);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const newest = await fetch(address, { ...options, signal }).catch(() => null);
  return newest?.ok || newest?.type === "opaqueredirect" ? newest : stored;
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

export {};
