// Asks the hero's mistakes again. One that he misses comes back after the others.
import { isDown } from "./cards.js";
import { button, isShortcut, make, some } from "./dom.js";
import { drawGrade, verb } from "./grade.js";

/** A hand as the hero knew it at a decision: no later step, grade or rival's down card. */
function asKnown(hand, index) {
  const steps = hand.steps.slice(0, index).map(({ grade, equities, ...step }) => step);
  const text = `${hand.names[hand.hero]} is to act`;
  steps.push({ ...steps.at(-1), kind: "turn", seat: hand.hero, text, label: "to act" });
  const cards = hand.cards.map((own, seat) =>
    own.map((card, place) => (seat === hand.hero || !isDown(place) ? card : null)),
  );
  return { ...hand, cards, steps };
}

export class Drill {
  #replayer;
  #report;
  #waiting;
  #total;
  #missed = new Set();
  #asked = new Set();
  #prompt = make("div", "drill");

  /** `mistakes` are each a `hand` and a `grade`. `report` is told the hand and the score. */
  constructor(mistakes, replayer, report) {
    this.#replayer = replayer;
    this.#report = report;
    this.#start(mistakes);
  }

  /** The keys 1 to 4 answer. */
  press(event) {
    if (isShortcut(event)) this.#prompt.querySelectorAll(".answers button")[event.key - 1]?.click();
  }

  #start(mistakes) {
    this.#waiting = [...mistakes];
    this.#total = mistakes.length;
    this.#missed.clear();
    this.#asked.clear();
    this.#ask();
  }

  #ask() {
    const { hand, grade } = this.#waiting[0];
    const known = asKnown(
      hand,
      hand.steps.findIndex((step) => step.grade === grade),
    );
    const answers = Object.keys(grade.values).map((action, at) =>
      button("", () => this.#answer(action), make("kbd", "", `${at + 1}`), verb(action)),
    );
    const price = grade.price ? `${grade.price} to call, and ` : "";
    this.#replayer.open(known, known.steps.length - 1, this.#prompt);
    this.#say(
      make("h3", "", "What do you do?"),
      make("p", "", `${price}${known.steps.at(-1).pot} in the pot.`),
      make("div", "answers", ...answers),
    );
    this.#score(hand);
  }

  #answer(action) {
    const mistake = this.#waiting.shift();
    const { hand, grade } = mistake;
    const isRight = grade.sound.includes(action);
    this.#asked.add(mistake);
    if (!isRight) {
      this.#missed.add(mistake);
      this.#waiting.push(mistake);
    }
    const best = `it is best to ${verb(grade.best)}`;
    const verdict = !isRight ? "No" : action === grade.best ? "Right" : "Close enough";
    const onward = this.#waiting.length
      ? button("main onward", () => this.#ask(), "Next spot")
      : button("main onward", () => this.#finish(), "Finish");
    const words = [
      make("h3", isRight ? "good" : "bad", `${verdict}: ${best}`),
      make("p", "", `At the table: ${verb(grade.action)}`),
    ];
    this.#say(
      make("div", "outcome", make("div", "", ...words), onward),
      drawGrade({ ...grade, action, mistake: !isRight }, hand.names),
    );
    this.#score(hand);
  }

  #finish() {
    const again = this.#missed.size ? [...this.#missed] : [...this.#asked];
    const right = this.#total - this.#missed.size;
    const label = this.#missed.size ? `Drill the ${again.length} that you missed` : "Drill again";
    this.#say(
      make("h3", "", "Drill finished"),
      make("p", "", `${right} of ${some(this.#total, "spot")} right at the first try.`),
      button("main onward", () => this.#start(again), label),
    );
  }

  // A question takes the focus itself, so that Enter, pressed twice, doesn't answer it.
  #say(...parts) {
    this.#prompt.replaceChildren(...parts);
    this.#prompt.tabIndex = -1;
    (this.#prompt.querySelector(".onward") ?? this.#prompt).focus({ preventScroll: true });
  }

  #score(hand) {
    const right = `${this.#asked.size - this.#missed.size} of ${this.#asked.size} right`;
    const left = `${this.#waiting.length} to go`;
    this.#report(hand, this.#asked.size ? `${right} · ${left}` : left);
  }
}
