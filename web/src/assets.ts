// The site's own files. index.html gives the address of each.

import { unpack } from "./unpack";

const addresses: Record<string, string> = JSON.parse(
  document.getElementById("assets")?.textContent ?? "{}",
);

export function addressOf(name: string): string {
  return addresses[name] ?? name;
}

/** The asset as it is served: compressed with gzip. */
export async function fetchPacked(name: string): Promise<ArrayBuffer> {
  const response = await fetch(addressOf(name)).catch(() => null);
  if (!response?.ok) {
    throw new Error(
      "A part of this site could not be fetched. See that you are online, then reload the page.",
    );
  }
  return response.arrayBuffer();
}

export async function fetchAsset(name: string): Promise<Response> {
  return unpack(await fetchPacked(name));
}
