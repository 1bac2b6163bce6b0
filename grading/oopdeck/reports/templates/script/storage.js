// The browser's storage, kept apart for each report. Not every browser allows it.

import { host } from "./data.js";

const PREFIX = `oopdeck-desk-1 ${(host ?? window).location.pathname} `;

export const storage = { works: true };

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null, to forget it
 */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    storage.works = false;
  }
}

/** @param {(name: string) => void} listener told of each thing that another tab changes */
export function onOtherTab(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length));
  });
}
