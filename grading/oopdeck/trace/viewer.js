// Steps through a trace (see steps.py for the data), with the code beside the objects.
// Whatever comes from the trace is set as text, never as markup.
globalThis.OopdeckTrace = (() => {
  "use strict";
  const FORMAT = 1;
  const SVG = "http://www.w3.org/2000/svg";
  const COLLECTIONS = ["list", "dict", "set"];

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  // Each step holds only the objects that changed.
  function objectsAt(trace, index) {
    const objects = new Map();
    for (const step of trace.steps.slice(0, index + 1)) {
      for (const [number, object] of Object.entries(step.objects)) {
        if (object) objects.set(Number(number), object);
        else objects.delete(Number(number));
      }
    }
    return objects;
  }

  // An object stands one column to the right of whatever first leads to it.
  function inColumns(scopes, objects) {
    const columns = [];
    const placed = new Set();
    let pairs = scopes.flatMap((scope) => scope.names);
    while (pairs.length) {
      const column = [];
      for (const [, value] of pairs) {
        if (objects.has(value) && !placed.has(value)) {
          placed.add(value);
          column.push(value);
        }
      }
      if (column.length) columns.push(column);
      pairs = column.flatMap((number) => objects.get(number).fields);
    }
    return columns;
  }

  function drawObjects(step, objects, before) {
    const boxes = new Map();
    const pointers = [];

    function box(className, title, pairs, oldPairs) {
      const old = oldPairs && new Set(oldPairs.map((pair) => JSON.stringify(pair)));
      const rows = pairs.map(([name, value]) => {
        const cell = make("span", "value");
        if (objects.has(value)) {
          cell.append(make("span", "unseen", `points to ${objects.get(value).label}`));
          pointers.push([cell.appendChild(make("span", "dot")), value]);
        } else cell.append(value);
        const isNew = old && !old.has(JSON.stringify([name, value]));
        return make("div", isNew ? "row changed" : "row", make("span", "name", name), cell);
      });
      return make("div", `box ${className}`, make("div", "label", title), ...rows);
    }

    function objectBox(number) {
      const { kind, label, fields, size } = objects.get(number);
      const drawn = box(kind, label, fields, before.objects.get(number)?.fields);
      if (size > fields.length) {
        const more = make("div", "more", `… ${size - fields.length} more`);
        drawn.insertBefore(more, kind === "list" ? drawn.lastChild : null);
      } else if (!fields.length) {
        drawn.append(make("div", "more", COLLECTIONS.includes(kind) ? "empty" : "no attributes"));
      }
      boxes.set(number, drawn);
      return drawn;
    }

    const scopes = step.scopes.map(({ title, names }, depth) => {
      const old = before.scopes[depth]?.title === title ? before.scopes[depth].names : null;
      return box(depth === step.scopes.length - 1 ? "scope running" : "scope", title, names, old);
    });
    const columns = [scopes, ...inColumns(step.scopes, objects).map((c) => c.map(objectBox))];
    const arrows = document.createElementNS(SVG, "svg");
    arrows.setAttribute("aria-hidden", "true");
    const picture = make("div", "picture", ...columns.map((c) => make("div", "column", ...c)));
    picture.append(arrows);
    return { picture, drawArrows: () => drawArrows(picture, arrows, pointers, boxes) };
  }

  function drawArrows(picture, arrows, pointers, boxes) {
    const origin = picture.getBoundingClientRect();
    arrows.replaceChildren();
    for (const [dot, number] of pointers) {
      const from = dot.getBoundingClientRect();
      const to = boxes.get(number).firstChild.getBoundingClientRect();
      const isForward = to.left > from.right;
      const x1 = from.left + from.width / 2 - origin.left;
      const y1 = from.top + from.height / 2 - origin.top;
      const x2 = (isForward ? to.left - 1 : to.right + 1) - origin.left;
      const y2 = to.top + to.height / 2 - origin.top;
      const side = isForward ? -1 : 1;
      const bend = isForward ? Math.min(60, (x2 - x1) / 2) : 40;
      const arrow = document.createElementNS(SVG, "path");
      arrow.setAttribute(
        "d",
        `M${x1} ${y1} C${x1 + bend} ${y1} ${x2 + side * bend} ${y2} ${x2} ${y2} ` +
          `m${side * 7} -4 L${x2} ${y2} l${side * 7} 4`,
      );
      arrow.dataset.to = number;
      // Two ways to one list is the thing to notice.
      const isShared = pointers.filter(([, other]) => other === number).length > 1;
      if (isShared && COLLECTIONS.some((kind) => boxes.get(number).classList.contains(kind))) {
        arrow.classList.add("shared");
      }
      arrows.append(arrow);
    }
  }

  function listing(title, text, first, last) {
    const lines = text.trimEnd().split("\n").map((line, index) => {
      const isNow = first <= index + 1 && index + 1 <= last;
      const number = make("span", "number", String(index + 1));
      const row = make("div", isNow ? "line now" : "line", number, line);
      row.style.setProperty("--indent", `${Math.min(line.search(/\S|$/), 16) + 2}ch`);
      return row;
    });
    const code = make("div", "code", ...lines);
    code.tabIndex = 0;
    code.setAttribute("role", "group");
    code.setAttribute("aria-label", title);
    return make("div", "listing", make("div", "label", title), code);
  }

  function sentences(step) {
    const title = step.scopes.at(-1)?.title;
    const opening = {
      check: step.resumed ? "Back in the check." : `The check runs its line ${step.line}.`,
      call: `${title}: the call begins.`,
      line: `Line ${step.line} ${step.resumed ? "goes on" : "runs"}.`,
      fold: `${title}: the call is done. Its lines are left out.`,
      raise: `Line ${step.line} stops here.`,
    }[step.kind];
    const said = opening ? [make("div", "opening", opening)] : [];
    if (step.condition !== null) said.push(make("div", "", `The condition is ${step.condition}.`));
    for (const note of step.notes) said.push(make("div", step.kind === "raise" ? "error" : "", note));
    for (const { name, before, after, also } of step.changes) {
      const text = before === null ? `${name} = ${after}` : `${name}: ${before} → ${after}`;
      const others = also.length ? ` (the same object as ${also.join(" and ")})` : "";
      said.push(make("div", "change", text + others));
    }
    if (step.result !== null) said.push(make("div", "change", `returns ${step.result}`));
    return said;
  }

  function mount(element, trace, { onStep, keys } = {}) {
    const root = make("div", "oopdeck-trace");
    element.replaceChildren(root);
    if (trace.title) root.append(make("div", "title", trace.title));
    const ending = () => [
      ...(trace.ending && !trace.steps.at(-1)?.notes.includes(trace.ending)
        ? [make("div", "error", trace.ending)]
        : []),
      ...(trace.diagnosis ? [make("div", "diagnosis", trace.diagnosis)] : []),
    ];
    if (trace.format !== FORMAT || !trace.steps.length) {
      const why = trace.format === FORMAT ? "None of your lines ran." : "This trace is too new to show.";
      root.append(make("div", "said", why, ...ending()));
      return { show() {}, destroy: () => root.remove() };
    }

    const last = trace.steps.length - 1;
    let now = 0;
    let redrawArrows = () => {};
    const button = (text, target) => {
      const made = make("button", "", text);
      made.type = "button";
      made.addEventListener("click", () => show(target()));
      return made;
    };
    const backward = [button("First", () => 0), button("← Back", () => now - 1)];
    const forward = [button("Next →", () => now + 1), button("Last", () => last)];
    const slider = Object.assign(make("input"), { type: "range", min: 0, max: last });
    slider.setAttribute("aria-label", "Step");
    slider.addEventListener("input", () => show(Number(slider.value)));
    const counter = make("span", "counter");
    const said = make("div", "said");
    said.setAttribute("aria-live", "polite");
    const sources = make("div", "sources");
    const drawing = make("div", "drawing");
    drawing.setAttribute("role", "group");
    drawing.setAttribute("aria-label", "Variables and objects");
    root.tabIndex = -1;
    said.tabIndex = drawing.tabIndex = 0;
    root.append(
      make("div", "controls", ...backward, ...forward, slider, counter),
      said,
      make("div", "panes", sources, drawing),
    );

    function show(index) {
      now = Math.max(0, Math.min(last, index));
      const step = trace.steps[now];
      slider.value = now;
      counter.textContent = `Step ${now + 1} of ${last + 1}`;
      for (const each of backward) each.setAttribute("aria-disabled", now === 0);
      for (const each of forward) each.setAttribute("aria-disabled", now === last);
      said.replaceChildren(...sentences(step), ...(now === last ? ending() : []));
      showCode();
      const before = { objects: objectsAt(trace, now - 1), scopes: trace.steps[now - 1]?.scopes ?? [] };
      const drawn = drawObjects(step, objectsAt(trace, now), before);
      drawing.replaceChildren(drawn.picture);
      redrawArrows = drawn.drawArrows;
      redrawArrows();
      if (step.depth) onStep?.(step.file, step.line);
    }

    // The check's lines stay in view above the file that is running, or that ran last.
    function showCode() {
      const soFar = trace.steps.slice(0, now + 1).reverse();
      const check = soFar.find((step) => step.kind === "check");
      const isOwn = (step) => step.depth && step.line;
      const own = soFar.find(isOwn) ?? trace.steps.find(isOwn);
      sources.replaceChildren();
      if (check) {
        sources.append(listing("The check", trace.files[check.file], check.line, check.line));
        sources.lastChild.classList.add("check");
      }
      if (own) {
        const [first, end] = own === soFar[0] ? [own.line, own.last_line] : [0, 0];
        sources.append(listing(own.file, trace.files[own.file], first, end));
      }
      for (const code of sources.querySelectorAll(".code")) {
        const line = code.querySelector(".now") ?? code.children[own.line - 1];
        if (line) code.scrollTop = line.offsetTop - code.clientHeight / 2;
      }
    }

    function onKey(event) {
      const target = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
      if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const hadFocus = sources.contains(document.activeElement);
      show(target);
      if (hadFocus) root.focus();
    }

    const listener = keys ?? root;
    listener.addEventListener("keydown", onKey);
    const resizing = new ResizeObserver(() => redrawArrows());
    resizing.observe(drawing);
    show(trace.start ?? 0);
    return {
      show,
      destroy() {
        listener.removeEventListener("keydown", onKey);
        resizing.disconnect();
        root.remove();
      },
    };
  }

  return { mount };
})();
