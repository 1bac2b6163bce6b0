// Unpacks a student's section, or a comparison. reports/packed_pages.py packs them.

/** @type {{bundle?: Element, lines: string[], pieces: Record<string, number[]>}} */
let unpacked = { lines: [], pieces: {} };

/**
 * @param {string} key
 * @returns {Promise<string | null>} HTML
 */
export async function piece(key) {
  const bundle = document.querySelector(`script[data-keys~="${CSS.escape(key)}"]`);
  if (!bundle) return null;
  if (unpacked.bundle !== bundle) {
    const bytes = Uint8Array.from(atob(bundle.textContent ?? ""), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    unpacked = { bundle, ...(await new Response(stream).json()) };
  }
  return (unpacked.pieces[key] ?? []).map((number) => unpacked.lines[number]).join("\n");
}
