// The table at one moment. Its style is in felt.css, and it fits whatever width it is given.
import { drawCards, drawHand } from "./cards.js";
import { make } from "./dom.js";

/**
 * Amounts are text, ready to show. A seat needs only `name`, `stack` and `cards`:
 *
 *   { street: "Third street", pot: "$3", community: null,
 *     seats: [{ name: "Ann", stack: "$98", cards: [null, null, "5s"], equity: 40,
 *               said: [{ kind: "bet", label: "bet $2" }], isHero, isActing, isOut }] }
 */
export function drawFelt({ street, pot, community, seats }) {
  const middle = [make("span", "", street), community && drawCards([community])];
  return make(
    "div",
    "felt",
    make("div", "pot", ...middle, make("b", "", `Pot ${pot}`)),
    make("div", "seats", ...seats.map(drawSeat)),
  );
}

function drawSeat({ name, stack, cards, equity, said = [], isHero, isActing, isOut }) {
  const labels = said.map(({ kind, label }) => make("span", ["said", kind], label));
  const standing = make("span", "standing", ...labels);
  if (equity !== undefined) {
    standing.append(make("span", "equity", `${equity}% equity`));
    standing.style.setProperty("--share", `${equity}%`);
  }
  const who = make("span", "who", make("span", "name", name), make("small", "", stack));
  const classes = ["seat", isHero && "hero", isActing && "acting", isOut && "out"];
  return make("div", classes, who, drawHand(cards), standing);
}
