// The form beside the table, until one sits down. The host also sets the table on it.
import { $, button, enable, make } from "./dom.js";
import { isGuest } from "./link.js";
import { SEATS } from "./play-oval.js";

const TRAITS = {
  expert: "the strongest",
  pro: "strong",
  shark: "a fair player",
  tight: "waits for good cards",
  call: "always calls",
  raise: "always raises",
  random: "does anything",
};
const RULE_SETS = { "full-tilt": "Full Tilt", "open-pair": "Open pair" };
const LINEUPS = { "Heads-up": 1, "6-max": 5, Full: 7, None: 0 };

export class Lobby {
  #send;
  #redraw;
  #labels;
  #opponents;
  #free = [];

  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
    $("name").value = localStorage.getItem(isGuest ? "guest" : "name") ?? "";
    for (const node of document.querySelectorAll("[data-host]")) node.hidden = isGuest;
    $("lobby").onsubmit = (event) => {
      event.preventDefault();
      this.sit(this.#free[0] ?? 0);
    };
    $("lineups").append(
      ...Object.entries(LINEUPS).map(([words, count]) => {
        const fill = (_, at) => this.#opponents[at] ?? this.#opponents[0] ?? "pro";
        return button("", () => this.#choose(Array.from({ length: count }, fill)), words);
      }),
    );
  }

  show({ table, host, are_deals_fixed }) {
    const isOpen = table ? table.you.seat === null : !isGuest;
    $("lobby").hidden = !isOpen;
    if (!isOpen) return;
    const taken = table?.players.map(({ seat }) => seat) ?? [];
    this.#free = [...Array(SEATS).keys()].filter((seat) => !taken.includes(seat));
    enable($("sit"), this.#free.length > 0);
    $("sit").textContent = this.#free.length ? "Sit down" : "The table is full";
    $("welcome").textContent = table ? `Join the ${table.stakes} game` : "Set the table";
    $("small-print").textContent = [
      host?.file && `Each hand is saved in ${host.file}.`,
      are_deals_fixed && "The deals are fixed by a seed, so the host could know the cards.",
    ]
      .filter(Boolean)
      .join(" ");
    if (table) this.#fillForGuest(table);
    else this.#fillForHost(host.choices);
  }

  sit(seat) {
    if (!$("lobby").reportValidity()) return;
    const [name, chips, stakes, rules] = ["name", "chips", "stakes", "rules"].map(
      (id) => $(id).value,
    );
    localStorage.setItem(isGuest ? "guest" : "name", name);
    if (isGuest) this.#send("sit", { name, seat, chips: chips || $("chips").placeholder });
    else this.#send("open", { name, seat, chips, stakes, rules, bots: this.#opponents });
  }

  #fillForGuest({ you, buy_in }) {
    $("chips").placeholder = buy_in;
    $("name").readOnly = Boolean(you.name);
    if (you.name) $("name").value = you.name;
  }

  #fillForHost({ name, stakes, rule_sets, bots, opponents }) {
    if (!this.#labels) {
      if (name !== "Hero" || !$("name").value) $("name").value = name;
      $("stakes").value = stakes;
      $("rules").append(...rule_sets.map((each) => new Option(RULE_SETS[each] ?? each, each)));
      const rank = (label) => Object.keys(TRAITS).indexOf(label);
      this.#labels = bots.toSorted((one, other) => rank(one) - rank(other));
      this.#opponents = opponents;
    }
    $("opponents").replaceChildren(
      ...this.#labels.map((label, at) => this.#drawOpponent(label, at)),
    );
    for (const [at, count] of Object.values(LINEUPS).entries()) {
      $("lineups").children[at].setAttribute("aria-pressed", count === this.#opponents.length);
    }
  }

  #choose(opponents) {
    if (opponents.length < SEATS) this.#opponents = opponents;
    this.#redraw();
  }

  #drawOpponent(label, at) {
    const all = this.#opponents;
    const count = all.filter((each) => each === label).length;
    const step = (word, sign, isEnabled, chosen) => {
      const node = button("", () => isEnabled && this.#choose(chosen), sign);
      enable(node, isEnabled);
      return Object.assign(node, { id: `${word}-${at}`, ariaLabel: `One ${word} of ${label}` });
    };
    return make(
      "div",
      "opponent",
      make("span", "", make("b", "", `${label} `), make("small", "", TRAITS[label])),
      step("fewer", "−", count > 0, all.toSpliced(all.lastIndexOf(label), 1)),
      make("b", "", count ? `${count}` : "·"),
      step("more", "+", all.length < SEATS - 1, [...all, label]),
    );
  }
}
