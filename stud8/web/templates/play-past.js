// Looking back: one's finished hands, in the report's replayer.
import { drawHand } from "./cards.js";
import { $, button, make } from "./dom.js";
import { Replayer } from "./replayer.js";

export class Past {
  #send;
  #replayer = new Replayer();
  #wanted = {};

  constructor(send) {
    this.#send = send;
    $("past").append(this.#replayer.stage, this.#replayer.controls);
    $("past").onkeydown = (event) => this.#replayer.press(event);
    $("download").onclick = () => send("download", { number: this.#wanted.number });
  }

  /** By default the latest hand, at its end. With a `move`, at the grade of that decision. */
  open(number, move) {
    this.#wanted = { number, move };
    this.#send("hands");
  }

  list({ hands }) {
    if (!hands.length) return;
    $("hands").replaceChildren(...hands.map((hand) => this.#drawHand(hand)));
    this.#ask(this.#wanted.number ?? hands[0].number, this.#wanted.move);
  }

  show({ number, hand }) {
    this.#wanted.number = number;
    $("past-title").textContent = `Hand ${number}`;
    for (const node of $("hands").children) {
      node.setAttribute("aria-pressed", node.id === `hand-${number}`);
    }
    const isFirst = !$("past").open;
    if (isFirst) $("past").showModal();
    const graded = hand.steps.findIndex(({ grade }) => grade && grade.move === this.#wanted.move);
    this.#replayer.open(hand, graded < 0 ? hand.steps.length - 1 : graded);
    if (isFirst) this.#replayer.focus();
  }

  download({ number, text }) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    Object.assign(make("a", ""), { href, download: `stud8-hand-${number}.phh` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  #ask(number, move) {
    this.#wanted.move = move;
    this.#send("look_back", { number });
  }

  #drawHand({ number, cards, net, lost }) {
    const mark = lost > 0 && make("b", "bad", `${lost.toFixed(2)} BB lost`);
    const words = make("span", "", `Hand ${number}`, make("b", "", net), mark);
    const node = button("", () => this.#ask(number), drawHand(cards.slice(0, 3)), words);
    return Object.assign(node, { id: `hand-${number}` });
  }
}
