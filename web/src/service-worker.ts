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
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (address === PAGE) event.respondWith(newestPage());
  else if (addresses().includes(address)) event.respondWith(asset(event.request));
});

function addresses(): string[] {
  return ASSETS.map((path) => new URL(path, PAGE).href);
}

/** The page goes in last, so that the stored page never names an asset that is not stored. */
async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const address of addresses()) {
    if (!(await cache.match(address))) await cache.add(address);
  }
  await cache.add(new Request(PAGE, { cache: "no-cache" }));
  await self.skipWaiting();
}

async function dropOlderBuilds(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (![PAGE, ...addresses()].includes(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

async function newestPage(): Promise<Response> {
  const stored = await caches.match(PAGE, { cacheName: CACHE });
  if (!stored) return fetch(PAGE);
  const options = { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const newest = await fetch(PAGE, options).catch(() => null);
  return newest?.ok ? newest : stored;
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

export {};
