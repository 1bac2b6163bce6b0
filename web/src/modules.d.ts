declare module "*.css";

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: never;
  export default createPyodideModule;
}

declare module "oopdeck/trace/viewer.js";
declare const OopdeckTrace: { mount(element: HTMLElement, trace: object): unknown };

// The File System Access API, which only Chromium has.
declare function showDirectoryPicker(options: object): Promise<FileSystemDirectoryHandle>;
interface FileSystemHandle {
  queryPermission(options: object): Promise<PermissionState>;
  requestPermission(options: object): Promise<PermissionState>;
}
