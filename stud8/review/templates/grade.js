// One decision: its verdict, values, reasons and ranges. Its style is in grade.css.
import { bar, make, signed } from "./dom.js";

const METHODS = { solver: "the solver", rollouts: "rollouts" };
const DOING = {
  bring_in: "bringing it in",
  fold: "folding",
  check: "checking",
  call: "calling",
  complete: "completing",
  bet: "betting",
  raise: "raising",
  bet_big: "betting big",
  raise_big: "raising big",
};

export const verb = (action) => action.replace("_", " ");

export function drawVerdict({ action, best, loss, mistake }) {
  if (mistake)
    return make("h3", "bad", `Better to ${verb(best)}: ${loss.toFixed(2)} big bets lost`);
  const words = best === action ? "Nothing better found" : `About as good as ${DOING[best]}`;
  return make("h3", "good", words);
}

/**
 * What stands under a verdict. `names` are by seat, and a hint is a grade with no `action`:
 *
 *   { action: "call", best: "fold", mistake: true, values: { fold: 0, call: -0.4 }, stderr: 0.03,
 *     method: "solver", reasons: ["..."], ranges: { 2: { "a made low": 0.4 } } }
 */
export function drawGrade(grade, names) {
  const { reasons = [], ranges = {} } = grade;
  const method = METHODS[grade.method] ?? grade.method;
  return make(
    "div",
    "grade",
    make("div", "values", ...drawValues(grade)),
    make("p", "note", `Big bets from here on, ± ${grade.stderr.toFixed(2)}, by ${method}`),
    reasons.length && make("div", "reasons", ...reasons.map((reason) => make("p", "", reason))),
    ...Object.entries(ranges).map(([seat, kinds]) => drawRange(names[seat], kinds)),
  );
}

function drawValues({ values, action, best, mistake }) {
  const least = Math.min(...Object.values(values));
  const span = Math.max(Math.max(...Object.values(values)) - least, 0.5);
  return Object.entries(values).map(([each, value]) => {
    const isTaken = each === action;
    return make(
      "div",
      ["value", each === best && "best", isTaken && "taken", isTaken && mistake && "wrong"],
      make("span", "", verb(each)),
      bar(0.06 + (0.94 * (value - least)) / span),
      make("span", "", signed(value)),
    );
  });
}

export function drawRange(name, kinds) {
  const rows = Object.entries(kinds)
    .filter(([, share]) => share > 0)
    .sort(([, one], [, other]) => other - one)
    .map(([kind, share]) => {
      const percent = share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
      return make("div", "kind", make("b", "", percent), make("span", "", kind), bar(share));
    });
  return make("div", "range", make("h4", "", `${name} probably has`), ...rows);
}
