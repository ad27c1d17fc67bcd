// The table from above, as scenes.py describes it. Its style is in play-oval.css.
import { drawCards, drawHand } from "./cards.js";
import { button, make } from "./dom.js";

export const SEATS = 8;
const STREET_DELAY = 0.45; // seconds between the cards of a hand that is run out

let dealt = { number: null, street: 0, at: 0, before: 0 };

/** `nearest` is the seat to draw at the bottom. With `onsit`, empty seats are buttons. */
export function drawOval(table, { nearest, showsDead, onsit }) {
  const { hand } = table;
  noteDeal(hand);
  const places = Array.from({ length: SEATS }, (_, seat) => {
    const player = table.players.find((each) => each.seat === seat);
    const place = player ? drawPlayer(player, table) : drawEmpty(seat, onsit);
    place.dataset.place = (seat - nearest + SEATS) % SEATS;
    if (seat === table.button) {
      const puck = Object.assign(make("i", "puck", "B"), { title: "The stud button" });
      place.lastChild.append(puck);
    }
    return place;
  });
  return [make("div", "cloth"), drawMiddle(table, showsDead), ...places];
}

// The table is drawn afresh at each change, so a card's flight goes on from where it was.
function noteDeal(hand) {
  if (!hand || (hand.number === dealt.number && hand.street === dealt.street)) return;
  const isReload = dealt.number === null && hand.log.length > 1;
  const before = hand.number === dealt.number ? dealt.street : 0;
  const { number, street } = hand;
  dealt = { number, street, at: performance.now(), before: isReload ? street : before };
}

function flyIn(cards) {
  const since = (performance.now() - dealt.at) / 1000;
  for (const [place, card] of [...cards.children].entries()) {
    if (place < dealt.before) continue;
    const delay = (place - dealt.before) * (dealt.before ? STREET_DELAY : 0.07);
    card.classList.add("new");
    card.style.animationDelay = `${delay - since}s`;
  }
  return cards;
}

function drawEmpty(seat, onsit) {
  const label = make("small", "", `Seat ${seat + 1}`);
  const plate = onsit
    ? Object.assign(
        button("plate", () => onsit(seat), "Sit here", label),
        { id: `seat-${seat}` },
      )
    : make("div", "plate", label);
  return make("div", "place empty", plate);
}

function drawPlayer({ seat, name, stack, state, is_bot }, { hand, you, deadline }) {
  const own = hand?.seats[seat]?.name === name ? hand.seats[seat] : null;
  const isActing = own && hand.actor === seat;
  const said = own?.said;
  const plate = make(
    "div",
    "plate",
    Object.assign(make("b", "name", name), { title: `Seat ${seat + 1}${is_bot ? ", a bot" : ""}` }),
    make("span", "stack", stack),
    (said || state) && make("span", ["said", said?.kind], state && !said ? state : said.label),
    isActing && deadline && drawClock(deadline),
  );
  const classes = [
    "place",
    seat === you.seat && "own",
    isActing && "acting",
    (hand && !own) || own?.is_out ? "out" : null,
    said?.kind === "win" && "winner",
    state === "offline" && "gone",
  ];
  const bet = own?.bet && make("span", "wager", own.bet);
  return make("div", classes, make("div", "held", flyIn(drawHand(own?.cards ?? []))), bet, plate);
}

function drawClock(deadline) {
  const clock = make("i", "clock");
  clock.style.setProperty("--seconds", `${(deadline - Date.now()) / 1000}s`);
  return clock;
}

function drawMiddle({ hand, stakes, ante, bring_in }, showsDead) {
  if (!hand) {
    const terms = ante && `Ante ${ante}, bring-in ${bring_in}`;
    const limit = make("b", "total", stakes ?? "");
    return make(
      "div",
      "middle",
      make("span", "game", "Stud Hi/Lo"),
      limit,
      make("small", "", terms),
    );
  }
  const pots = hand.pots.map(({ amount, names }, number) => {
    const title = number ? `Side${hand.pots.length > 2 ? ` ${number}` : ""}` : "Main";
    return Object.assign(make("span", "", `${title} ${amount}`), { title: names.join(", ") });
  });
  const winning = ["high", "low"].flatMap((half) =>
    hand.showdown
      .filter(({ wins }) => wins.includes(half))
      .map((each) =>
        make("div", "", drawCards(each[half].cards), make("small", "", each[half].words)),
      ),
  );
  const dead = hand.dead.length ? drawCards(hand.dead) : "none";
  return make(
    "div",
    "middle",
    make("b", "total", make("small", "", "Pot "), hand.pot),
    pots.length > 1 && make("div", "pots", ...pots),
    winning.length && make("div", "winning", ...winning),
    hand.community && drawCards([hand.community]),
    showsDead && !winning.length && make("div", "dead", make("small", "", "Dead"), dead),
  );
}
