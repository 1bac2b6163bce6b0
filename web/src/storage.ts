// Texts by name, in localStorage: a write is done when the call returns, and every tab sees it.
// What cannot be stored is kept in memory, and tried again with each later write.

/** Of all the keys, and of what they hold. A new key needs no new format; any other change
 * needs a migration. */
const FORMAT = 1;

export type Trouble = "refused" | "full" | "newer" | null;

// Other sites may share this origin, such as a second course of the same school.
export const SITE_PATH = location.pathname.replace(/[^/]*$/, "");
const prefix = `oopdeck:${SITE_PATH}:`;
const unstored = new Map<string, string | null>();
const events = new EventTarget();
let trouble: Trouble = null;

addEventListener("storage", (event) => {
  if (event.key === null || event.key.startsWith(prefix)) announce(event.key?.slice(prefix.length));
});

export function read(key: string): string | null {
  const waiting = unstored.get(key);
  return waiting === undefined ? (browserStorage()?.getItem(prefix + key) ?? null) : waiting;
}

/** The keys that begin with `start`, without it. */
export function list(start: string): string[] {
  const stored = Object.keys(browserStorage() ?? {}).filter((key) => key.startsWith(prefix));
  const keys = new Set([...stored.map((key) => key.slice(prefix.length)), ...unstored.keys()]);
  const found = [...keys].filter((key) => key.startsWith(start) && read(key) !== null);
  return found.map((key) => key.slice(start.length)).sort();
}

/** The texts whose keys begin with `start`, by the rest of the key. */
export function readAll(start: string): Record<string, string> {
  return Object.fromEntries(list(start).map((key) => [key, read(start + key) ?? ""]));
}

/** `null` removes the key. Gives whether it is stored. */
export function write(key: string, text: string | null): boolean {
  unstored.set(key, text);
  flush();
  announce(key);
  return !unstored.has(key);
}

/** A damaged value counts as missing. */
export function readJson<Value>(key: string): Value | null {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

export function currentTrouble(): Trouble {
  browserStorage();
  return trouble;
}

export function hasUnstored(start: string): boolean {
  return [...unstored.keys()].some((key) => key.startsWith(start));
}

/** Calls `listener` when a key that begins with `start` changes, in this tab or in another. */
export function watch(start: string, listener: () => void, signal?: AbortSignal): void {
  const filtered = (event: Event) => {
    const key = (event as CustomEvent<string | null>).detail;
    if (key === null || key.startsWith(start)) listener();
  };
  events.addEventListener("change", filtered, { signal });
}

/** What sites at other paths of this host have stored, by path. It is only ever read. */
export function otherSites(): Map<string, Record<string, string>> {
  const sites = new Map<string, Record<string, string>>();
  for (const [name, text] of Object.entries<string>(browserStorage() ?? {})) {
    const [, path, key] = name.match(/^oopdeck:(\/(?:.*?\/)?):(.+)$/) ?? [];
    if (path && key && path !== SITE_PATH) sites.set(path, { ...sites.get(path), [key]: text });
  }
  return new Map([...sites].filter(([, stored]) => Number(stored.format ?? FORMAT) <= FORMAT));
}

function announce(key: string | undefined): void {
  events.dispatchEvent(new CustomEvent("change", { detail: key }));
}

/** What a newer site has stored is neither read nor written. */
function browserStorage(): Storage | null {
  try {
    if (Number(localStorage.getItem(`${prefix}format`)) <= FORMAT) return localStorage;
    trouble = "newer";
  } catch {
    trouble = "refused";
  }
  return null;
}

function flush(): void {
  const store = browserStorage();
  if (!store) return;
  for (const [key, text] of unstored) {
    try {
      if (text === null) store.removeItem(prefix + key);
      else {
        store.setItem(`${prefix}format`, String(FORMAT));
        store.setItem(prefix + key, text);
      }
      unstored.delete(key);
    } catch {
      // It stays in memory, and the page says so.
    }
  }
  trouble = unstored.size ? "full" : null;
}
