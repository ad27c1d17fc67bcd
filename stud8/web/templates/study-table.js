// The spot that is being built: its cards, its actions, and what is supposed of the rivals.
// The server holds nothing, so each change sends the whole `state`, and draws what comes back.
import { $, button, enable, make, update } from "./dom.js";
import { drawFelt } from "./felt.js";
import { verb } from "./grade.js";
import { cardButton, pickCard } from "./study-picker.js";

const range = (count, from = 0) => Array.from({ length: count }, (_, at) => from + at);

export const namesOf = ({ boards, hero }) =>
  boards.map((_, seat) => (seat === hero ? "You" : `Seat ${seat + 1}`));

/** `change` takes the fields of the state that differ. */
export function drawSpot(spot, styles, change) {
  const { state } = spot;
  const focused = document.activeElement.id;
  fill($("players"), range(7, 2), state.boards.length);
  fill($("hero"), range(state.boards.length, 1), state.hero + 1);
  $("felt").replaceChildren(drawTable(spot, change));
  drawTurn(spot, change);
  $("log").replaceChildren(...drawLog(spot, change));
  $("rivals").replaceChildren(...drawRivals(spot, styles, change));
  $("notes").textContent = spot.notes.join(" ");
  $("table").value = state.table;
  $("text").value = spot.text ?? "";
  if (focused && !document.activeElement.id) ($(focused) ?? $("offer-1") ?? $("back")).focus();
}

function fill(select, values, chosen) {
  select.replaceChildren(...values.map((value) => new Option(value)));
  select.value = chosen;
}

function drawTable({ state, dealt, live, actor, stacks, log, street, pot, community }, change) {
  const { down, boards, hero, moves, at } = state;
  const cardsOf = (seat) => {
    const [first, second, last] = seat === hero ? down : [null, null, null];
    return [first, second, ...boards[seat], last].slice(0, dealt[seat]);
  };
  const seats = namesOf(state).map((name, seat) => {
    const [when, kind] = log[moves.slice(0, at).findLastIndex(([who]) => who === seat)] ?? [];
    const isOut = !live.includes(seat);
    const isFresh = when && (isOut || street.toLowerCase().startsWith(when));
    const said = isFresh ? [{ kind, label: verb(kind) }] : [];
    const marks = { isHero: seat === hero, isActing: seat === actor, isOut };
    return { name, stack: stacks[seat], cards: cardsOf(seat), said, ...marks };
  });
  const inSight = [community, ...seats.flatMap(({ cards }) => cards)];
  const replace = (old, card) => {
    const swapped = (cards) => cards.map((each) => ({ [old]: card, [card]: old })[each] ?? each);
    change({ down: swapped(down), boards: boards.map(swapped) });
  };
  const felt = drawFelt({ street, pot, community, seats });
  const offer = (face, card, id) => {
    const node = cardButton(card, () => pickCard(card, inSight, (next) => replace(card, next)));
    face.replaceWith(Object.assign(node, { className: face.className, id }));
  };
  if (community) offer(felt.querySelector(".pot .card"), community, "community");
  for (const [seat, row] of felt.querySelectorAll(".seat .cards").entries()) {
    for (const [place, face] of [...row.children].entries()) {
      const card = seats[seat].cards[place];
      if (card) offer(face, card, `card-${seat}-${place}`);
    }
  }
  return felt;
}

// Changing an earlier action keeps the later ones, as far as they still fit.
function drawTurn({ state, actor, offers }, change) {
  const { moves, at } = state;
  const choose = (action) => {
    const changed = moves.toSpliced(at, 1, [actor, action]);
    change({ moves: changed, at: moves[at]?.[1] === action ? at + 1 : changed.length });
  };
  const buttons = offers.map(([action, words]) => {
    const node = button(moves[at]?.[1] === action && "chosen", null, words);
    return Object.assign(node, {
      id: `offer-${action}`,
      value: action,
      title: `Key ${"FCRB"[action]}`,
    });
  });
  $("who").textContent = actor === null ? "The hand is over" : namesOf(state)[actor];
  update($("offers"), buttons);
  $("offers").onclick = ({ target }) => target.value && choose(Number(target.value));
  for (const [id, to] of Object.entries({ back: at - 1, forward: at + 1 })) {
    const isThere = to >= 0 && to <= moves.length;
    enable($(id), isThere);
    $(id).onclick = () => isThere && change({ at: to });
  }
}

function drawLog({ state, log }, change) {
  const rows = new Map();
  for (const [at, [street, word]] of log.entries()) {
    const [seat] = state.moves[at];
    const classes = [seat === state.hero && "own", at >= state.at && "later"];
    const node = button(classes, () => change({ at }), `${namesOf(state)[seat]}: ${verb(word)}`);
    if (!rows.has(street)) rows.set(street, make("div", "", make("span", "note", street)));
    rows
      .get(street)
      .append(Object.assign(node, { id: `move-${at}`, ariaCurrent: at === state.at }));
  }
  return rows.values();
}

function drawRivals({ state, live }, styles, change) {
  return live
    .filter((seat) => seat !== state.hero)
    .map((seat) => {
      const name = namesOf(state)[seat];
      const options = styles.map((label) => new Option(label));
      const style = Object.assign(make("select", "", new Option("a stranger", ""), ...options), {
        id: `style-${seat}`,
        ariaLabel: `${name} plays as`,
        value: state.styles[seat],
        onchange: () => change({ styles: state.styles.with(seat, style.value) }),
      });
      const held = Object.assign(make("input", ""), {
        id: `range-${seat}`,
        ariaLabel: `${name} holds`,
        placeholder: "or a range: KK*",
        value: state.ranges[seat],
        onchange: () => change({ ranges: state.ranges.with(seat, held.value.trim()) }),
      });
      return make("div", "rival", make("span", "", name), style, held);
    });
}
