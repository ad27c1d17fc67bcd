// The deck, in a dialog from which one card is chosen by a click or by its two keys.
import { drawCard } from "./cards.js";
import { $, button } from "./dom.js";

export const DECK = [..."shdc"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** A card that can be clicked. */
export function cardButton(card, onclick) {
  const face = drawCard(card);
  const node = button(face.className, onclick, ...face.childNodes);
  return Object.assign(node, { ariaLabel: face.ariaLabel });
}

export function pickCard(current, inSight, take) {
  const choose = (card) => () => {
    $("picker").close();
    take(card);
  };
  const buttons = DECK.map((card) =>
    Object.assign(cardButton(card, choose(card)), {
      disabled: card !== current && inSight.includes(card),
      name: card,
    }),
  );
  let rank = "";
  $("picker").onkeydown = ({ key }) => {
    buttons[DECK.indexOf(rank + key.toLowerCase())]?.click();
    rank = key === "0" ? "T" : key.toUpperCase();
  };
  $("deck").replaceChildren(...buttons);
  $("picker").showModal();
  buttons[DECK.indexOf(current)].focus();
}
