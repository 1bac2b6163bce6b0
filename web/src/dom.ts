// Making elements. A string is always text, never markup.

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | boolean | undefined>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

/** Like `fill`, but the keyboard stays on the new element with the same `data-key`. */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  fill(parent, ...children);
  if (key) parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

export function button(label: Child, act: () => unknown, attributes: Attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => void attempt(act));
  return element;
}

export function link(label: Child, route: string, attributes: Attributes = {}) {
  return h("a", { href: `#/${route}`, ...attributes }, label);
}

/** Does something that the user asked for, and says why if it cannot be done. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    await ask("That did not work", [h("p", {}, reasonOf(error))]);
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A dialog. With `yes`, it is a question, and gives whether the user chose that. */
export function ask(title: string, body: Child[], yes?: string): Promise<boolean> {
  const dialog = h("dialog", { "aria-label": title });
  const agree = h("button", { class: "primary" }, yes);
  // A frame may forbid sending a form, so the click itself closes the dialog.
  agree.addEventListener("click", (event) => {
    event.preventDefault();
    const isSecondClick = event.detail > 1; // of a double click on what opened this
    if (!isSecondClick && form.reportValidity()) dialog.close("yes");
  });
  const cancel = h("button", { type: "button" }, yes ? "Cancel" : "Close");
  cancel.addEventListener("click", (event) => event.detail < 2 && dialog.close());
  const form = h(
    "form",
    { method: "dialog" },
    h("h2", {}, title),
    ...body,
    h("div", { class: "row end" }, cancel, yes && agree),
  );
  document.body.append(fill(dialog, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

export function paragraphs(...texts: (string | false)[]): Child[] {
  return texts.map((text) => text && h("p", {}, text));
}

export function folded(summary: string, content: Child[], attributes: Attributes = {}) {
  return h("details", attributes, h("summary", {}, summary), ...content);
}

/** A button that opens a short list of others. */
export function menu(label: string, ...items: Child[]): HTMLElement {
  const list = h("div", { class: "items" }, ...items);
  const element = h("details", { class: "menu" }, h("summary", { class: "button" }, label), list);
  const close = () => {
    if (element.contains(document.activeElement)) element.querySelector("summary")?.focus();
    element.open = false;
  };
  list.addEventListener(
    "click",
    (event) => !(event.target as Element).closest("[data-stays]") && close(),
    { capture: true },
  );
  element.addEventListener("keydown", (event) => event.key === "Escape" && close());
  return element;
}

export function closeMenusOutside(target: EventTarget | null): void {
  for (const open of document.querySelectorAll<HTMLDetailsElement>(".menu[open]")) {
    if (!(target instanceof Node && open.contains(target))) open.open = false;
  }
}

/** Such as "1, 2 and 3". */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
