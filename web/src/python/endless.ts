// WebKit can end a worker only while it runs JavaScript. A loop inside Python's C code, such as
// sum(itertools.count()), never does, and would keep a processor busy until the browser closes.
// Such a loop takes its items from one of a few iterators, so those are called through JavaScript.

import type { PyodideAPI } from "pyodide";

const ITERATOR_TYPES = `
import itertools as i
" ".join(str(id(each)) for each in [
    i.count, i.cycle, i.repeat, i.product, i.permutations, i.combinations,
    type(iter(range(1))), type(iter(range(10**30))),
])`;
const PY_TP_ITERNEXT = 63;
/** The page waits 24 s at most for a silent Python. */
const LONGEST_SILENCE_MS = 30_000;
const ITEMS_BETWEEN_LOOKS = 100_000;

/** `lastHeard` gives the time at which the page last had a reason to wait on. */
export function makeEndlessLoopsStoppable(pyodide: PyodideAPI, lastHeard: () => number): void {
  const c = Reflect.get(pyodide, "_module");
  let items = 0;
  const look = () => {
    if (performance.now() - lastHeard() > LONGEST_SILENCE_MS) throw new Error("it did not end");
  };
  const types: string = pyodide.runPython(ITERATOR_TYPES, { globals: pyodide.toPy({}) });
  for (const type of types.split(" ")) {
    const slot = c._PyType_GetSlot(Number(type), PY_TP_ITERNEXT);
    const next = c.getWasmTableEntry(slot);
    const throughJavaScript = (iterator: number) => {
      if (++items % ITEMS_BETWEEN_LOOKS === 0) look();
      return next(iterator);
    };
    c.setWasmTableEntry(slot, c.getWasmTableEntry(c.addFunction(throughJavaScript, "pp")));
  }
}
