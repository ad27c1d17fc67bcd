// Steps through one hand. Text reaches the page only as text nodes, never as markup.
const $ = (id) => document.getElementById(id);
const word = (action) => action.replace("_", "-");
const signed = (amount) => (amount > 0 ? "+" : "") + amount.toFixed(2);
const METHODS = { solver: "the solver", rollouts: "pro’s rollouts" };

function make(tag, classes, ...children) {
  const node = document.createElement(tag);
  node.className = classes;
  node.append(...children);
  return node;
}

function cardOf(card, isDown = false) {
  if (card === null) return make("span", `card back ${isDown ? "down" : ""}`);
  const classes = `card ${SUITS[card % 4]} ${isDown ? "down" : ""}`;
  return make("span", classes, RANKS[card >> 2], make("i", "", SUIT_SYMBOLS[card % 4]));
}

const isDown = (place) => place < 2 || place === 6;

// The table after a step.
function stateAt(hand, index) {
  const seats = hand.names.map(() => ({ said: [], isOut: false, hasShown: false }));
  hand.steps.slice(0, index + 1).forEach((step, at) => {
    for (const [seat, stack] of Object.entries(step.stacks)) seats[seat].stack = stack;
    for (const seat of seats) if (step.kind === "deal" && !seat.isOut) seat.said = [];
    const seat = seats[step.seat];
    if (!seat) return;
    seat.said = [...seat.said.filter((earlier) => earlier.kind === "win"), step];
    seat.hasShown ||= step.kind === "show";
    seat.isOut ||= (step.kind === "fold" || step.kind === "muck") && at < index;
  });
  return seats;
}

function seatOf(hand, step, state, seat) {
  const isRevealed = $("reveal").checked;
  const isInOrder = step.street === 7 || !hand.unordered.includes(seat);
  const isOpen = state.hasShown || (isInOrder && (isRevealed || seat === hand.hero));
  const cards = hand.cards[seat]
    .slice(0, step.street)
    .map((card, place) => cardOf(isOpen || !isDown(place) ? card : null, isDown(place)));
  const said = state.said.map((each) => make("span", `said ${each.kind}`, each.label));
  const standing = make("span", "standing", ...said);
  const share = step.equities?.[+isRevealed][seat];
  if (share !== undefined) {
    standing.append(make("span", "equity", `${share}% equity`));
    standing.style.setProperty("--share", `${share}%`);
  }
  const who = make("span", "", make("span", "name", hand.names[seat]), make("small", "", state.stack));
  const row = make("div", "seat", who, make("span", "cards", ...cards), standing);
  row.classList.toggle("hero", seat === hand.hero);
  row.classList.toggle("acting", seat === step.seat);
  row.classList.toggle("out", state.isOut);
  return row;
}

function verdictOf(step) {
  const grade = step.grade;
  if (!grade) return [make("h3", "", step.text)];
  const values = Object.entries(grade.values);
  const amounts = Object.values(grade.values);
  const least = Math.min(...amounts), span = Math.max(Math.max(...amounts) - least, 0.5);
  const rows = values.map(([action, value]) => {
    const bar = make("i", "");
    bar.style.width = `${6 + (94 * (value - least)) / span}%`;
    const cells = [word(action), make("span", "bar", bar), signed(value)];
    const row = make("div", "value", ...cells.map((cell) => (cell.tagName ? cell : make("span", "", cell))));
    row.classList.toggle("best", action === grade.best);
    row.classList.toggle("taken", action === grade.action);
    row.classList.toggle("wrong", action === grade.action && grade.mistake);
    return row;
  });
  const title = grade.mistake
    ? make("h3", "bad", `Better to ${grade.best.replace("_", " ")}: ${grade.loss.toFixed(2)} big bets lost`)
    : make("h3", "good", grade.best === grade.action ? "Nothing better found" : "Too close to call");
  const method = `Big bets from here on, ± ${grade.stderr.toFixed(2)}, by ${METHODS[grade.method]}`;
  return [title, make("p", "", step.text), ...rows, make("p", "note", method)];
}

const replay = {
  hand: null,
  index: 0,

  open(hand, index) {
    this.hand = hand;
    $("title").textContent = hand.title;
    const result = [`net ${hand.net}`, `luck ${signed(hand.luck)} big bets`];
    $("about").textContent = [hand.date, hand.stakes, ...result].filter(Boolean).join(" · ");
    const isKnown = (cards, seat) => seat !== hand.hero && cards.some((card, place) => isDown(place) && card !== null);
    $("revealing").hidden = !hand.cards.some(isKnown);
    $("log").replaceChildren(...hand.steps.map((step, at) => {
      const line = make("button", step.kind, step.text);
      if (step.grade) line.classList.add("graded");
      if (step.grade?.mistake) {
        line.classList.add("wrong");
        line.dataset.loss = signed(-step.grade.loss);
      }
      line.onclick = () => this.show(at);
      return line;
    }));
    if (!$("replay").open) $("replay").showModal();
    this.show(index);
  },

  show(index) {
    const hand = this.hand, step = hand.steps[index];
    if (!step) return;
    this.index = index;
    $("street").textContent = hand.steps.findLast((each, at) => at <= index && each.kind === "deal").text;
    $("pot").textContent = `Pot ${step.pot}`;
    $("community").replaceChildren(...(step.street === 7 && hand.community !== null ? [cardOf(hand.community)] : []));
    $("seats").replaceChildren(...stateAt(hand, index).map((state, seat) => seatOf(hand, step, state, seat)));
    $("grade").replaceChildren(...verdictOf(step));
    const log = $("log");
    [...log.children].forEach((line, at) => line.setAttribute("aria-current", at === index));
    log.scrollTop = log.children[index].offsetTop - log.clientHeight / 2;
    $("back").disabled = index === 0;
    $("next").disabled = index === hand.steps.length - 1;
  },
};

$("back").onclick = () => replay.show(replay.index - 1);
$("next").onclick = () => replay.show(replay.index + 1);
$("reveal").onchange = () => replay.show(replay.index);
$("close").onclick = () => $("replay").close();
addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (steps && $("replay").open && !event.altKey) replay.show(replay.index + steps);
});
