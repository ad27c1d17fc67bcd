// A card is text such as "As", or null if it is face down. Its style is in cards.css.
import { make } from "./dom.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };

/** Whether the card at this place of a stud hand is dealt face down. */
export const isDown = (place) => place < 2 || place === 6;

export function drawCard(card) {
  const [rank, suit] = card ?? [];
  const [symbol, name] = SUITS[suit] ?? [];
  const node = make("span", ["card", suit ?? "back"], rank, card && make("i", "", symbol));
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", card ? `${RANKS[rank] ?? rank} of ${name}` : "face-down card");
  return node;
}

export const drawCards = (cards) => make("span", "cards", ...cards.map(drawCard));

/** A player's cards in the order of the deal, with the down cards set lower. */
export function drawHand(cards) {
  const node = drawCards(cards);
  for (const [place, card] of [...node.children].entries()) {
    card.classList.toggle("down", isDown(place));
  }
  return node;
}
