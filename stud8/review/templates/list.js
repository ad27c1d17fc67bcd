// The report's list of hands. An entry is a hand and the `grade`, if any, at which it opens.
import { drawHand } from "./cards.js";
import { $, make, some } from "./dom.js";
import { opponents, search } from "./search.js";

const PAGE = 15;
const CHOICES = ["search", "filter", "order"];
const ORDERS = {
  lost: ({ lost }) => -lost,
  time: () => 0,
  wins: ({ hand }) => -hand.won,
  losses: ({ hand }) => hand.won,
  unlucky: ({ hand }) => hand.luck,
};

export const linkTo = ({ hand, grade }) =>
  `#hand-${encodeURIComponent(hand.key)}${grade ? `/${grade.move}` : ""}`;

/** An entry for each mistake of some hands, the costliest first. */
export function mistakesOf(hands) {
  return hands
    .flatMap((hand) => hand.steps.map(({ grade }) => ({ hand, grade })))
    .filter(({ grade }) => grade?.mistake)
    .sort((one, other) => other.grade.loss - one.grade.loss);
}

export class List {
  #hands;
  entries = [];
  /** Those of the listed hands, and of the chosen kind. */
  mistakes = [];

  constructor(hands) {
    this.#hands = hands;
  }

  /** What `draw` takes to make the list as it now is. */
  get place() {
    const choices = CHOICES.map((id) => [id, $(id).value]);
    return { ...Object.fromEntries(choices), rows: $("list").children.length };
  }

  draw(place = {}) {
    for (const id of CHOICES) {
      $(id).value = place[id] ?? $(id).value;
      if ($(id).selectedIndex < 0) $(id).selectedIndex = 0; // the file has been written anew
    }
    const filter = $("filter").value;
    const isChosen = ({ grade }) => ["all", "mistakes", grade.kind].includes(filter);
    const found = search(this.#hands, $("search").value);
    const key = ORDERS[$("order").value];
    this.mistakes = mistakesOf(found).filter(isChosen);
    this.entries = found
      .map((hand) => {
        const grades = mistakesOf([hand])
          .filter(isChosen)
          .map(({ grade }) => grade);
        return { hand, grade: grades[0], lost: grades.reduce((sum, { loss }) => sum + loss, 0) };
      })
      .filter(({ grade }) => grade || filter === "all")
      .sort((one, other) => key(one) - key(other));
    $("found").textContent = this.entries.length
      ? `${some(this.entries.length, "hand")}, ${some(this.mistakes.length, "mistake")}`
      : "No hand matches.";
    $("drill-these").hidden = !this.mistakes.length;
    $("list").replaceChildren();
    this.#extend(Math.max(place.rows ?? 0, PAGE));
  }

  showMore() {
    const shown = $("list").children.length;
    this.#extend(shown + 4 * PAGE);
    $("list").children[shown].focus({ preventScroll: true });
  }

  /** The row of an entry, which is drawn if it wasn't yet. */
  row(index) {
    this.#extend(index + 1);
    return $("list").children[index];
  }

  #extend(rows) {
    for (const entry of this.entries.slice($("list").children.length, rows)) {
      $("list").append(drawRow(entry));
    }
    const left = this.entries.length - $("list").children.length;
    $("more").hidden = !left;
    $("more").textContent = `Show more (${left.toLocaleString("en")} left)`;
  }
}

function drawRow(entry) {
  const { hand, grade, lost } = entry;
  const about = [`Hand ${hand.key}`, hand.date, hand.stakes].filter(Boolean).join(" · ");
  const row = make(
    "a",
    "row hand",
    drawHand(hand.cards[hand.hero]),
    make("span", "note about", about, " ", make("span", "against", opponents(hand).join(", "))),
    make("span", "badge", grade && `${lost.toFixed(2)} big bets lost`),
    make("b", [hand.won > 0 && "good", hand.won < 0 && "bad"], hand.net),
  );
  row.href = linkTo(entry);
  return row;
}
