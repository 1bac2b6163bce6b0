// A row of tabs, and the panel that they choose.

import { button, fill, h, refill } from "../dom";

export interface Tab {
  key: string;
  label: string;
  content: () => HTMLElement;
  /** Called after each choice by the user. */
  onChoose?: () => void;
}

export class Tabs {
  readonly list: HTMLElement;
  readonly panel = h("div", { role: "tabpanel", class: "panel" });
  current = "";
  private tabs: Tab[] = [];

  constructor(
    label: string,
    private readonly onChoose: () => void,
  ) {
    this.list = h("div", { role: "tablist", class: "tabs", "aria-label": label });
    this.list.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const buttons = [...this.list.querySelectorAll("button")];
      const position = buttons.indexOf(event.target as HTMLButtonElement);
      if (step) buttons.at((position + step) % buttons.length)?.focus();
    });
  }

  set(tabs: Tab[]): void {
    this.tabs = tabs;
    this.select(this.current);
  }

  /** An unknown key gives the first tab. */
  select(key: string): void {
    const chosen = this.tabs.find((tab) => tab.key === key) ?? this.tabs[0];
    if (!chosen) return;
    this.current = chosen.key;
    const buttons = this.tabs.map((tab) =>
      button(tab.label, () => this.choose(tab.key), {
        role: "tab",
        "aria-selected": String(tab === chosen),
        tabindex: tab === chosen ? "0" : "-1",
        "data-key": tab.key,
      }),
    );
    refill(this.list, ...buttons);
    this.panel.setAttribute("aria-label", chosen.label);
    const content = chosen.content();
    if (this.panel.firstChild !== content) fill(this.panel, content);
  }

  choose(key: string): void {
    this.select(key);
    this.onChoose();
    this.tabs.find((tab) => tab.key === key)?.onChoose?.();
  }
}
