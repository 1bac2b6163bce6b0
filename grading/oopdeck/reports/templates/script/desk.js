// The desk: one student at a time. The address names who is open, so that Back closes it and a
// link reopens it.

import { focusLine, setUpCode } from "./code.js";
import { byToken, data, host } from "./data.js";
import { authorOf, onDecision, sharers } from "./decisions.js";
import { all, fill, h, one, within } from "./dom.js";
import { refreshWithin } from "./fields.js";
import { gradeOf } from "./grades.js";
import { addressOf, disguise, named, renameLinks, studentAt, studentsIn } from "./names.js";
import { markingPanel } from "./panel.js";
import { piece } from "./pieces.js";
import { rememberView, searchResults, studentsInOrder } from "./table.js";
import { standingInWords } from "./tally.js";

/** @typedef {import("./data.js").Student} Student */

const deskDialog = one("#student", HTMLDialogElement);
const matchDialog = one("#match", HTMLDialogElement);
const workPane = one("#work", HTMLElement);
const panel = one("#panel", HTMLElement);
const roundChoice = one("#round", HTMLSelectElement);

/** @type {Student | undefined} */
let current;
/** @type {Student[]} whom Next and Previous go through. It is fixed when it is chosen. */
let round = [];
/** @type {HTMLElement | null} the link to go back to */
let cameFrom = null;

/** The criterion that is being marked across the class, if one is. */
function soleCriterion() {
  return roundChoice.value.startsWith("mark:") ? roundChoice.value : "";
}

function chooseRound() {
  const everybody = studentsInOrder();
  const gradable = everybody.filter((student) => authorOf(student).raw !== null);
  const rounds = new Map([
    ["flagged", everybody.filter((student) => gradeOf(student).needsDecision)],
    ["unmarked", everybody.filter((student) => gradeOf(student).unmarked.length)],
    ["found", searchResults()],
  ]);
  round = rounds.get(roundChoice.value) ?? (soleCriterion() ? gradable : everybody);
  const kept = { kind: roundChoice.value, tokens: round.map(({ token }) => token) };
  history.replaceState({ ...history.state, round: kept }, "");
}

/** After a reload, those who are settled by now still have their places in the round. */
function resumeRound() {
  /** @type {{kind: string, tokens: string[]} | undefined} */
  const kept = history.state?.round;
  if (!kept || ![...roundChoice.options].some(({ value }) => value === kept.kind)) {
    return chooseRound();
  }
  roundChoice.value = kept.kind;
  round = kept.tokens.flatMap((token) => byToken.get(token) ?? []);
}

export function openToken() {
  return current?.token;
}

/** @param {string} kind a value of the list "Go through" */
export function beginRound(kind) {
  roundChoice.value = kind;
  chooseRound();
  const name = soleCriterion().replace("mark:", "");
  const waiting = round.find((each) => gradeOf(each).unmarked.some((c) => c.name === name));
  const first = waiting ?? round[0];
  if (first && deskDialog.open) openStudent(first);
  else if (first) location.hash = addressOf(first);
  else showHeading();
}

/**
 * Without a step in the history, so that Back still leads to the class.
 * @param {Student} student
 */
function openStudent(student) {
  history.replaceState(history.state, "", `${location.href.split("#")[0]}${addressOf(student)}`);
  showStudent(student);
}

/** @param {number} step */
function move(step) {
  const next = round[(current ? round.indexOf(current) : -1) + step];
  if (next) openStudent(next);
  else if (step > 0) deskDialog.close();
}

function showHeading() {
  if (!current) return;
  const words = standingInWords(gradeOf(current));
  const tag = h("span", { class: `tag ${words === "ready" ? "done" : ""}` }, words);
  fill(one("#work-title", HTMLElement), ...named(current), " ", tag);
  const place = round.indexOf(current);
  one("#position", HTMLElement).textContent = `${place + 1 || "–"} of ${round.length}`;
  one("#previous", HTMLButtonElement).disabled = place <= 0;
  one("#next", HTMLElement).textContent = place === round.length - 1 ? "Finish" : "Next";
}

function showPanel() {
  if (!current) return;
  fill(panel, ...markingPanel(current, redrawPanel));
  disguise(panel, sharers(current));
}

function redrawPanel() {
  showPanel();
  panel.focus();
  if (current) showWork(current);
}

/**
 * The panel is ready at once, so that no key is lost while the code is unpacked.
 * @param {Student} student
 */
async function showStudent(student) {
  current = student;
  if (!deskDialog.open) resumeRound();
  showHeading();
  showPanel();
  const feedback = one("#feedback", HTMLAnchorElement);
  feedback.href = `feedback/${encodeURIComponent(student.stem)}.html`;
  matchDialog.close();
  if (!deskDialog.open) deskDialog.showModal();
  panel.scrollTop = 0;
  focusMarks();
  await showWork(student);
}

/** @param {Student} student */
async function showWork(student) {
  const html = await piece(`student-${authorOf(student).stem}`);
  if (current !== student) return;
  one("#feedback", HTMLElement).hidden = Boolean(host) || html === null;
  workPane.innerHTML = html ?? '<p class="empty">Nothing was handed in.</p>';
  setUpCode(workPane, student);
  disguise(workPane, sharers(student));
  for (const advice of all(".findings .remarks", workPane)) advice.setAttribute("open", "");
  showView(deskDialog.dataset.view ?? "findings");
  const [files] = all(".files", workPane);
  const [fault] = all(".at-fault", workPane);
  const scrollsByItself = files && files.scrollHeight > files.clientHeight;
  if (scrollsByItself && fault && !soleCriterion()) {
    fault.scrollIntoView({ block: "center" });
    all(".findings .failure", workPane)[0]?.closest("section")?.scrollIntoView();
  }
}

/** @param {string} view what is beside the code */
function showView(view) {
  deskDialog.dataset.view = view;
  for (const tab of all("button[data-view]")) tab.ariaPressed = String(tab.dataset.view === view);
}

function markBoxes() {
  const boxes = all(".criteria input", panel).filter((box) => box instanceof HTMLInputElement);
  return boxes.filter((box) => !soleCriterion() || box.dataset.field === soleCriterion());
}

function focusMarks() {
  const boxes = roundChoice.value === "flagged" ? [] : markBoxes();
  (boxes.find((box) => !box.value) ?? boxes[0] ?? panel).focus({ preventScroll: !boxes.length });
}

/** @param {KeyboardEvent} event Enter, in the box of a mark */
function leaveMark(event) {
  const boxes = markBoxes();
  const box = event.target;
  const step = event.shiftKey ? -1 : 1;
  if (!(box instanceof HTMLInputElement) || box.ariaInvalid === "true") return;
  const place = boxes.indexOf(box);
  const next = boxes[place + step];
  if (next) next.focus();
  else move(step);
}

const SHORTCUTS = new Map(
  Object.entries({
    n: () => move(1),
    p: () => move(-1),
    m: focusMarks,
    c: () => all("[data-field=comment]", panel)[0]?.focus(),
    l: () => {
      const [line] = [...all(".at-fault", workPane), ...all("[data-place]", workPane)];
      if (line) focusLine(line);
    },
    d: () => showView(deskDialog.dataset.view === "diagram" ? "findings" : "diagram"),
    "?": () => one("#keys", HTMLElement).togglePopover(),
  }),
);

/** @param {KeyboardEvent} event */
function onDeskKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  let act = within(event, "textarea, select") ? undefined : SHORTCUTS.get(event.key);
  if (event.key === "Enter" && within(event, ".criteria input")) act = () => leaveMark(event);
  if (event.key === "Escape" && within(event, ".comment-box, textarea")) act = focusMarks;
  if (!act) return;
  event.preventDefault();
  act();
}

export async function showAddress() {
  const address = location.hash;
  const key = new URLSearchParams(`key=${address.slice(1)}`).get("key") ?? "";
  const student = studentAt(key);
  if (student) return showStudent(student);
  deskDialog.close();
  const html = key.startsWith("match-") ? await piece(key) : null;
  if (address !== location.hash) return;
  if (html === null) return matchDialog.close();
  const sides = one("#sides", HTMLElement);
  sides.innerHTML = html;
  renameLinks(sides);
  disguise(sides, studentsIn(sides));
  if (!matchDialog.open) matchDialog.showModal();
  matchDialog.scrollTop = 0;
}

/** After names are hidden or shown. */
export function reopenDesk() {
  chooseRound();
  if (current && deskDialog.open) openStudent(current);
}

function onClosed() {
  if (deskDialog.open || matchDialog.open) return;
  current = undefined;
  roundChoice.value = "everybody";
  if (/^#(student|number|match)-/.test(location.hash)) {
    history.replaceState(history.state, "", `${location.href.split("#")[0]}#-`);
  }
  cameFrom?.focus({ preventScroll: true });
}

export function startDesk() {
  if (data.criteria.length) roundChoice.add(new Option("Those not yet marked", "unmarked"));
  for (const { name } of data.criteria) {
    roundChoice.add(new Option(`Everybody, for ${name} only`, `mark:${name}`));
  }
  roundChoice.addEventListener("change", () => {
    chooseRound();
    showHeading();
    if (!current || !round.includes(current) || soleCriterion()) beginRound(roundChoice.value);
  });
  one("#previous", HTMLElement).addEventListener("click", () => move(-1));
  one("#next", HTMLElement).addEventListener("click", () => move(1));
  deskDialog.addEventListener("keydown", onDeskKey);
  deskDialog.addEventListener("click", (event) => {
    const view = within(event, "button[data-view]")?.dataset.view;
    if (view) showView(view);
  });
  panel.addEventListener("change", (event) => {
    if (!current || !within(event, "[data-field=same_as]")) return;
    showPanel();
    showWork(current);
    all("[data-field=same_as]", panel)[0]?.focus();
  });
  onDecision(() => {
    if (!current) return;
    refreshWithin(panel);
    disguise(panel, sharers(current));
    showHeading();
  });
  for (const dialog of [deskDialog, matchDialog]) dialog.addEventListener("close", onClosed);
  one("main", HTMLElement).addEventListener("click", (event) => {
    const control = within(event, "a, button");
    const link = within(event, "#heat-map tbody tr")?.querySelector("a");
    cameFrom = control ?? link ?? null;
    if (link && !control && getSelection()?.isCollapsed) location.hash = link.hash;
  });
  addEventListener("hashchange", () => {
    rememberView();
    showAddress();
  });
}
