// Steps through a hand, as replays.py describes it. Its style is in replayer.css.
import { isDown } from "./cards.js";
import { button, enable, isShortcut, make, signed } from "./dom.js";
import { drawFelt } from "./felt.js";
import { drawGrade, drawVerdict } from "./grade.js";

const EQUITY = "Equity takes face-down cards to be random. Grades take them from the play.";
const KEYS = "← and → step through the hand. With Shift, they go to your decisions.";

/** What `drawFelt` takes, after a step. `isRevealed` turns up every card that is known. */
export function tableAt(hand, index, isRevealed = false) {
  const steps = hand.steps.slice(0, index + 1);
  const now = steps.at(-1);
  const seats = hand.names.map((name, seat) => {
    const own = steps.filter((step) => step.seat === seat);
    const left = own.find((step) => step.kind === "fold" || step.kind === "muck");
    const isInOrder = now.street === 7 || !hand.unordered.includes(seat);
    const isOpen =
      own.some((step) => step.kind === "show") || (isInOrder && (isRevealed || seat === hand.hero));
    const wins = own.filter((step) => step.kind === "win");
    const last = own.slice(-1).filter((step) => left || step.street === now.street);
    return {
      name,
      stack: steps.findLast((step) => seat in step.stacks).stacks[seat],
      cards: hand.cards[seat]
        .slice(0, now.street)
        .map((card, place) => (isOpen || !isDown(place) ? card : null)),
      equity: now.equities?.[+isRevealed][seat],
      said: wins.length ? wins : last,
      isHero: seat === hand.hero,
      isActing: seat === now.seat,
      isOut: Boolean(left) && left !== now,
    };
  });
  const street = steps.findLast((step) => step.kind === "deal").text;
  return { street, pot: now.pot, community: now.street === 7 ? hand.community : null, seats };
}

/** The page places `stage` and `controls`, and passes on its keys to `press`. */
export class Replayer {
  #hand;
  #index;
  #prompt;
  #table = make("div", "table");
  #comment = make("div", "comment");
  #log = make("div", "log");
  #reveal = Object.assign(make("input", ""), { type: "checkbox" });
  #revealing = make("label", "", this.#reveal, " Turn up the cards that the history shows");
  #equity = make("p", "", EQUITY);
  #notes = make("div", "notes note", this.#revealing, this.#equity, make("p", "keys", KEYS));
  #side = make("div", "side", this.#comment, this.#notes, this.#log);
  #back = button("main back", () => this.show(this.#index - 1), "‹ Back");
  #next = button("main next", () => this.show(this.#index + 1), "Next ›");

  stage = make("div", "stage", this.#table, this.#side);
  controls = make("div", "controls", this.#back, this.#next);

  constructor() {
    this.#comment.setAttribute("aria-live", "polite");
    this.#reveal.onchange = () => this.show(this.#index);
  }

  /** A `prompt` is an element that stands beside every step, in place of the grades. */
  open(hand, index = 0, prompt = null) {
    this.#hand = hand;
    this.#prompt = prompt;
    const hasSecret = (cards, seat) =>
      seat !== hand.hero && cards.some((card, place) => card && isDown(place));
    this.#revealing.hidden = !hand.cards.some(hasSecret);
    this.#equity.hidden = !hand.steps.some((step) => step.equities);
    this.#log.replaceChildren(...hand.steps.map((step, at) => this.#drawLine(step, at)));
    if (prompt) this.#comment.replaceChildren(prompt);
    this.show(index);
  }

  show(index) {
    const hand = this.#hand;
    const step = hand.steps[index];
    if (!step) return;
    this.#index = index;
    this.#table.replaceChildren(drawFelt(tableAt(hand, index, this.#reveal.checked)));
    this.#table.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
    if (!this.#prompt) this.#comment.replaceChildren(...drawComment(step, hand.names));
    this.#comment.scrollTop = this.#side.scrollTop = 0;
    this.#markLine(index);
    enable(this.#back, index > 0);
    enable(this.#next, index < hand.steps.length - 1);
  }

  focus() {
    this.#next.focus();
  }

  press(event) {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way || !isShortcut(event)) return;
    event.preventDefault();
    const steps = this.#hand.steps;
    let index = this.#index + way;
    while (event.shiftKey && steps[index] && !steps[index].grade) index += way;
    this.show(index);
  }

  #drawLine({ kind, text, grade }, index) {
    const mark = grade && make("b", "", grade.mistake ? signed(-grade.loss) : "✓");
    const classes = [kind, grade && "graded", grade?.mistake && "wrong"];
    return button(classes, () => this.show(index), make("span", "", text), mark);
  }

  // The log is one stop for the Tab key, at the current line.
  #markLine(index) {
    const log = this.#log;
    for (const [at, line] of [...log.children].entries()) {
      line.setAttribute("aria-current", at === index);
      line.tabIndex = at === index ? 0 : -1;
    }
    const line = log.children[index];
    if (log.contains(document.activeElement)) line.focus({ preventScroll: true });
    log.scrollTop = line.offsetTop - log.clientHeight / 2;
  }
}

function drawComment({ text, grade }, names) {
  if (!grade) return [make("h3", "", text)];
  return [drawVerdict(grade), make("p", "", text), drawGrade(grade, names)];
}
