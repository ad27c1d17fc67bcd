// The list of hands, and the links into them: #hand-NUMBER, or #hand-NUMBER-MOVE for a decision.
const PAGE = 15;
const ORDERS = {
  lost: (hand) => -hand.lost,
  time: (hand) => hand.number,
  wins: (hand) => -hand.won,
  losses: (hand) => hand.won,
  unlucky: (hand) => hand.luck,
};
const hands = JSON.parse($("replays").textContent);
hands.forEach((hand, at) => {
  hand.number = at + 1;
  hand.title = `Hand ${hand.id || hand.number}`;
  hand.mistakes = hand.steps.map((step) => step.grade).filter((grade) => grade?.mistake);
});
let listed = [];

function chosenMistakes(hand) {
  return hand.mistakes.filter((grade) => $("filter").selectedIndex < 2 || grade.kind === $("filter").value);
}

function linkTo(hand) {
  const [worst] = chosenMistakes(hand).sort((one, other) => other.loss - one.loss);
  return `#hand-${hand.number}${worst ? `-${worst.move}` : ""}`;
}

function rowOf(hand) {
  const row = make(
    "a",
    "row hand",
    make("span", "cards", ...hand.cards[hand.hero].map((card) => cardOf(card))),
    make("span", "note about", [hand.title, hand.date, hand.stakes].filter(Boolean).join(" · ")),
    make("span", "badge", hand.mistakes.length ? `${hand.lost.toFixed(2)} big bets lost` : ""),
    make("b", hand.won > 0 ? "good" : hand.won < 0 ? "bad" : "", hand.net),
  );
  row.href = linkTo(hand);
  return row;
}

function listMore(count) {
  const shown = $("list").children.length;
  $("list").append(...listed.slice(shown, shown + count).map(rowOf));
  const left = listed.length - $("list").children.length;
  $("more").hidden = !left;
  $("more").textContent = `Show more (${left.toLocaleString("en")} left)`;
}

function list() {
  const key = ORDERS[$("order").value];
  listed = hands.filter((hand) => $("filter").value === "all" || chosenMistakes(hand).length);
  listed.sort((one, other) => key(one) - key(other));
  $("list").replaceChildren(listed.length ? "" : "No hand has one.");
  listMore(PAGE);
}

function follow() {
  const [, number, move] = location.hash.match(/^#hand-(\d+)(?:-(\d+))?$/) ?? [];
  const hand = hands[number - 1];
  if (!hand) return $("replay").close();
  replay.open(hand, Math.max(hand.steps.findIndex((step) => step.grade?.move === +move), 0));
  for (const [id, offset] of [["earlier", -1], ["later", 1]]) {
    const other = listed[listed.indexOf(hand) + offset];
    $(id).disabled = !other;
    $(id).onclick = () => location.replace(linkTo(other));
  }
}

function showStakes() {
  document.querySelectorAll(".result").forEach((result, at) => (result.hidden = at !== $("stakes").selectedIndex));
}

for (const leak of document.querySelectorAll(".leak")) {
  leak.onclick = () => {
    $("filter").value = leak.dataset.kind;
    list();
  };
}
$("stakes").onchange = showStakes;
$("filter").onchange = $("order").onchange = list;
$("more").onclick = () => listMore(4 * PAGE);
$("replay").onclose = () => $("replay").open || !location.hash.startsWith("#hand-") || location.replace("#-");
onhashchange = follow;
onpageshow = () => {  // by now a browser has put back the choices of an earlier visit
  showStakes();
  list();
  follow();
};
