// What lies on the table now: hands, the turned cards, fighters, or a track.

import { fill, h } from "../dom";
import type { Face, Fighter, Lane, Part } from "../python/messages";
import { card } from "./cards";
import { bar } from "./output";

export class Board {
  readonly element = h("div", { class: "board", tabindex: "0" });
  private readonly places = new Map<string, HTMLElement>();
  private turned: Face[] = [];

  /** Gives whether the part belongs on the board. */
  take(part: Part): boolean {
    if (part.kind === "turned") this.turn(part.card);
    else if (part.kind === "seat") {
      const cards = h("div", { class: "cards" }, ...part.cards.map((face) => card(face)));
      this.put(`seat ${part.seat}`, "seat", h("p", {}, String(part.label)), cards);
    } else if (part.kind === "fighters") {
      const caption = h("p", { class: "caption" }, String(part.caption));
      const all = h("div", { class: "fighters" }, ...part.fighters.map(fighter));
      this.put("fighters", isDuel(part) ? "duel" : "roster", all, caption);
    } else if (part.kind === "track") this.put("track", "track", ...part.lanes.map(lane));
    else return false;
    return true;
  }

  clear(): void {
    this.places.clear();
    this.turned = [];
    fill(this.element);
  }

  /** Only once the game has said so: in some, the player has to see it. */
  markPair(): void {
    const [before, last] = this.turned.slice(-2);
    const pile = this.places.get("pile");
    if (!before || before.symbol !== last?.symbol || pile?.matches(".matched")) return;
    pile?.classList.add("matched");
    pile?.querySelector("p")?.replaceChildren("These two match");
  }

  private turn(face: Face): void {
    this.turned.push(face);
    const cards = h("div", { class: "cards" }, ...this.turned.slice(-2).map((each) => card(each)));
    this.put("pile", "pile", cards, h("p", {}, `Cards turned: ${this.turned.length}`));
  }

  private put(key: string, kind: string, ...content: HTMLElement[]): void {
    const place = this.places.get(key) ?? this.element.appendChild(h("div", { role: "status" }));
    this.places.set(key, place);
    place.className = kind;
    fill(place, ...content);
  }
}

export function isDuel({ fighters }: { fighters: Fighter[] }): boolean {
  return fighters.some((each) => each.move);
}

function fighter(each: Fighter): HTMLElement {
  const { icon, name, owner, strength, most, facts, move, dice, ability, damage } = each;
  const rolled = dice.map((die) => h("span", { class: "die" }, String(die)));
  const state = strength > 0 ? (damage > 0 ? "hurt" : "") : "fallen";
  return h(
    "div",
    { class: `fighter ${state}` },
    h("span", { class: "icon", "aria-hidden": "true" }, String(icon)),
    h("strong", {}, String(name)),
    owner && h("span", { class: "owner" }, String(owner)),
    h("span", { class: "strength" }, bar(strength, most), h("b", {}, String(strength))),
    h("span", { class: "facts" }, String(facts)),
    move && h("span", { class: "dice" }, ...rolled, h("span", {}, String(move))),
    damage > 0 && h("span", { class: "damage" }, `−${damage}`),
    ability && h("span", { class: "ability" }, `${ability}!`),
  );
}

function lane({ icon, name, square, finish }: Lane): HTMLElement {
  const runner = h("span", { class: "runner", "aria-hidden": "true" }, String(icon));
  runner.style.left = `${Math.max(0, Math.min((100 * square) / finish, 100))}%`;
  return h(
    "div",
    { class: "lane" },
    h("p", {}, `${name}: ${square} of ${finish}`),
    h("div", { class: "strip" }, h("div", {}, runner)),
  );
}
