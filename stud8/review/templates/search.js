// Finds hands by their number, the hero's cards or an opponent's name.

const CARD = /[2-9tjqka][cdhs]?/g;
const CARDS = new RegExp(`^(?:\\(((?:${CARD.source}){1,2})\\)?)?((?:${CARD.source})*)$`);
const SYMBOLS = { 10: "t", "♣": "c", "♦": "d", "♥": "h", "♠": "s" };
const PLAYS = ["check", "call", "complete", "bet", "raise", "show", "muck", "win"];

/** The names of those who did more in a hand than bring it in and fold. */
export function opponents(hand) {
  const hasPlayed = (seat) =>
    hand.steps.some((step) => step.seat === seat && PLAYS.includes(step.kind));
  return hand.names.filter((_, seat) => seat !== hand.hero && hasPlayed(seat));
}

/** The hands that match every term of a query. Commas part the terms, unless a name has one. */
export function search(hands, query) {
  const whole = query.toLowerCase().trim();
  const terms = whole.includes(",") && isName(hands, whole) ? [whole] : whole.split(",");
  const tests = terms.filter((term) => term.trim()).map((term) => testOf(hands, term.trim()));
  return hands.filter((hand) => tests.every((test) => test(hand)));
}

function isName(hands, term) {
  return hands.some((hand) => hand.names.some((name) => name.toLowerCase() === term));
}

// A whole name or number means only that, though "Jack" and "234" also spell cards.
function testOf(hands, term) {
  const number = term.replace(/^(hand\s+)?#?/, "") || term;
  const isNumber = (hand) => hand.key.toLowerCase() === number;
  const names = (hand) => opponents(hand).map((name) => name.toLowerCase());
  if (isName(hands, term) || hands.some(isNumber)) {
    return (hand) => isNumber(hand) || names(hand).includes(term);
  }
  const cards = term.replace(/10|[♣♦♥♠]/g, (each) => SYMBOLS[each]).replace(/[\s-]/g, "");
  const [isCards, hole = "", others] = cards.match(CARDS) ?? [];
  return (hand) => {
    const own = hand.cards[hand.hero];
    return (
      hand.key.toLowerCase().includes(number) ||
      names(hand).some((name) => name.includes(term)) ||
      (isCards && holds(own.slice(0, 2), hole) && holds(own, hole + others))
    );
  };
}

// Cards with a suit choose first, so that a bare rank doesn't take theirs.
function holds(cards, text) {
  const left = cards.filter(Boolean).map((card) => card.toLowerCase());
  const wanted = (text.match(CARD) ?? []).sort((one, other) => other.length - one.length);
  return wanted.every((each) => {
    const at = left.findIndex((card) => card.startsWith(each));
    return at >= 0 && left.splice(at, 1);
  });
}
