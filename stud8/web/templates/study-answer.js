// The parts of an answer, drawn from what study_spots.py sends.
import { make } from "./dom.js";
import { drawGrade, verb } from "./grade.js";

const RAREST_KIND = 0.02;

const percent = (share) => `${Math.round(100 * share)}%`;

export function drawAdvice(advice, names) {
  const ranges = Object.entries(advice.ranges).map(([seat, kinds]) => [
    seat,
    Object.fromEntries(Object.entries(kinds).filter(([, share]) => share >= RAREST_KIND)),
  ]);
  const stderr = Math.max(...Object.values(advice.stderr));
  const grade = drawGrade({ ...advice, stderr, ranges: Object.fromEntries(ranges) }, names);
  const shares = ["equity", "scoop", "half", "quarter"].map((name) =>
    make("div", "", make("b", "", percent(advice[name])), make("span", "note", name)),
  );
  grade.querySelector(".reasons").before(make("div", "shares", ...shares));
  return [make("h3", "good", `${verb(advice.best)} is best`), grade];
}

export function drawChart({ overall, grid }) {
  const cells = grid.flat().map((cell) => {
    const [name, mix, isRare] = cell ?? [];
    return make("div", isRare && "rare", cell && drawMix(mix, name), make("b", "", name));
  });
  const note = "By hole cards. Above the diagonal, all three are suited.";
  const chart = make("div", "chart", ...cells);
  return [make("h3", "", "How pro plays here"), drawKey(overall), chart, make("p", "note", note)];
}

export function drawSolution({ overall, kinds }) {
  const rows = kinds
    .filter(([, share]) => share >= RAREST_KIND / 2)
    .map(([name, share, mix]) =>
      make(
        "div",
        "kind",
        make("b", "", percent(share)),
        make("span", "", name),
        drawMix(mix, name),
      ),
    );
  return [make("h3", "", "How the solver plays your range"), drawKey(overall), ...rows];
}

const inWords = (mix) => Object.entries(mix).map(([word, p]) => `${verb(word)} ${percent(p)}`);

function drawKey(mix) {
  const words = Object.keys(mix);
  return make("div", "legend", ...inWords(mix).map((text, at) => make("span", words[at], text)));
}

function drawMix(mix, name) {
  const parts = Object.entries(mix).map(([word, share]) => {
    const part = make("i", word);
    part.style.flexGrow = 100 * share;
    return part;
  });
  const title = `${name}: ${inWords(mix).join(", ")}`;
  const node = make("span", "mixed", ...parts.reverse());
  return Object.assign(node, { title, role: "img", ariaLabel: title });
}
