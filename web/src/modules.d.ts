declare module "*.css";

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: never;
  export default createPyodideModule;
}

declare module "oopdeck/trace/viewer.js";
declare const OopdeckTrace: { mount(element: HTMLElement, trace: object): unknown };
