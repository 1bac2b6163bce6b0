// On the site, the page round the report grades again and shows a new report in its place.

import { byToken, host } from "./data.js";
import { openToken } from "./desk.js";
import { addressOf } from "./names.js";
import { adjustmentsCsv, obstacle } from "./saving.js";
import { tallyOf } from "./tally.js";

/** An address can come to mean another student, once one who handed nothing in has a grade. */
function currentPlace() {
  return JSON.stringify({ state: history.state, token: openToken(), top: scrollY });
}

/** Before the rest of the page starts, so that it starts where the last report was left. */
export function startHosting() {
  if (!host) return;
  Object.assign(window, { desk: { adjustmentsCsv, obstacle, tallyOf, currentPlace } });
  const { state, token, top } = JSON.parse(frameElement?.getAttribute("data-desk") || "{}");
  const student = byToken.get(token);
  history.replaceState(state, "", `${location.href}${student ? addressOf(student) : ""}`);
  addEventListener("load", () => scrollTo({ top }));
}
