// Shows the figures of the chart's chosen hand, and moves the choice with the arrow keys.
import { $, isShortcut } from "./dom.js";

const WAYS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const grid = [...$("chart").children].map((row) => [...row.children]);
const isHand = (cell) => cell.matches(".cell");
let chosen = grid.flat().find(isHand);

function describe(cell) {
  $("figures").replaceChildren(cell.querySelector("template").content.cloneNode(true));
}

// The chart is one stop for the Tab key, at the chosen hand.
function choose(cell) {
  for (const each of [chosen, cell]) {
    each.tabIndex = each === cell ? 0 : -1;
    each.setAttribute("aria-selected", each === cell);
  }
  chosen = cell;
  describe(cell);
}

/** The next hand that way, past any gap. */
function neighbour([down, right]) {
  let row = grid.findIndex((cells) => cells.includes(chosen));
  let column = grid[row].indexOf(chosen);
  do {
    row += down;
    column += right;
  } while (grid[row]?.[column] && !isHand(grid[row][column]));
  return grid[row]?.[column] ?? chosen;
}

for (const cell of grid.flat().filter(isHand)) {
  cell.onfocus = cell.onclick = () => choose(cell);
  cell.onmousemove = () => describe(cell);
}
$("chart").onmouseleave = () => describe(chosen);
document.addEventListener("keydown", (event) => {
  if (!(event.key in WAYS && isShortcut(event))) return;
  event.preventDefault();
  choose(neighbour(WAYS[event.key]));
  chosen.focus({ preventScroll: true });
  chosen.scrollIntoView({ block: "nearest" });
});
choose(grid.flat().find((cell) => cell.id && `#${cell.id}` === location.hash) ?? chosen);
