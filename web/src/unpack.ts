export function unpack(gzipped: ArrayBuffer, options?: ResponseInit): Response {
  const stream = new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, options);
}
