// The report's addresses: #hand-ID, #hand-ID/MOVE for a decision, #drill and #drill-listed.
//
// Opening one adds an entry to the browser's history, and closing it goes back. An entry's state
// has the list's `place`, and `from`, the list whose link opened it.
import { $, enable, isShortcut, signed } from "./dom.js";
import { Drill } from "./drill.js";
import { List, linkTo, mistakesOf } from "./list.js";
import { Replayer } from "./replayer.js";

const hands = JSON.parse($("replays").textContent);
const byKey = new Map(hands.map((hand) => [hand.key, hand]));
const mistakes = mistakesOf(hands);
const list = new List(hands);
const replayer = new Replayer();
const dialog = $("replay");
let drill = null;
let findOpener = null; // gives the link that takes the focus when the dialog closes

function remember() {
  history.replaceState({ ...history.state, place: list.place }, "");
}

function visit(link, from) {
  remember();
  history.scrollRestoration = "manual"; // `leave` scrolls to the hand that was last open
  history.pushState({ place: list.place, from }, "", link);
  follow();
}

function follow() {
  const [link, move] = location.hash.split("/");
  const drilled = { "#drill": mistakes, "#drill-listed": list.mistakes }[link];
  const hand = byKey.get(keyOf(link));
  drill = null;
  remember();
  if (!hand && !drilled?.length) return leave();
  dialog.classList.toggle("drilling", !hand);
  $("study").hidden = !hand || parent === window || location.pathname !== "/study/report";
  const isNew = !dialog.open;
  if (isNew) dialog.showModal();
  if (hand) {
    showHand(hand, Number(move));
    if (isNew) replayer.focus();
  } else {
    showDrill(drilled);
    findOpener = () => document.querySelector(`a[href="${link}"]`);
  }
}

function keyOf(link) {
  try {
    return link.startsWith("#hand-") ? decodeURIComponent(link.slice("#hand-".length)) : null;
  } catch {
    return null; // a stray % in a typed address
  }
}

function showHand(hand, move) {
  const index = Math.max(
    hand.steps.findIndex((step) => step.grade?.move === move),
    0,
  );
  replayer.open(hand, index);
  const isCostliest = history.state.from === "costliest";
  const entries = isCostliest ? mistakes : list.entries;
  const at = entries.findIndex(
    (entry) => entry.hand === hand && (!isCostliest || entry.grade.move === move),
  );
  const result = [`net ${hand.net}`, `luck ${signed(hand.luck)} big bets`];
  const among = at < 0 ? "" : `${isCostliest ? "Mistake " : ""}${at + 1} of ${entries.length}`;
  setHeading(`Hand ${hand.key}`, among, [hand.date, hand.stakes, ...result]);
  for (const [id, other] of [
    ["earlier", entries[at - 1]],
    ["later", at >= 0 && entries[at + 1]],
  ]) {
    enable($(id), Boolean(other));
    $(id).onclick = () => {
      if (!other) return;
      history.replaceState(history.state, "", linkTo(other));
      follow();
    };
  }
  $("study").onclick = () => study(hand);
  const costliest = [...document.querySelectorAll(".mistake")];
  findOpener = () => (isCostliest ? (costliest[at] ?? costliest.at(-1)) : list.row(at));
}

// The page of `stud8 web` that frames this one takes the decision last reached, or else the first.
function study({ key, steps }) {
  const lines = [...dialog.querySelectorAll(".log > *")];
  const reached = steps.slice(0, lines.findIndex((line) => line.ariaCurrent === "true") + 1);
  const step = reached.findLast(({ grade }) => grade) ?? steps.find(({ grade }) => grade);
  parent.postMessage({ key, move: step?.grade.move ?? 0 }, location.origin);
}

function showDrill(drilled) {
  drill = new Drill(drilled, replayer, (hand, score) => {
    setHeading("Drill", score, [`Hand ${hand.key}`, hand.stakes]);
  });
}

function setHeading(title, among, about) {
  $("title").textContent = title;
  $("among").textContent = among;
  $("about").textContent = about.filter(Boolean).join(" · ");
}

function leave() {
  const opener = findOpener?.();
  findOpener = null;
  dialog.close();
  opener?.focus();
  setTimeout(() => {
    if (!dialog.open) history.scrollRestoration = "auto";
  });
}

// A hand that was opened by its address has no entry of ours behind it.
function close() {
  if (history.state?.from) return history.back();
  history.replaceState(history.state, "", location.href.split("#")[0]);
  leave();
}

function redraw(place) {
  list.draw(place);
  remember();
}

function showStakes() {
  for (const [at, result] of document.querySelectorAll(".result").entries()) {
    result.hidden = at !== $("stakes").selectedIndex;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.matches(".leak")) redraw({ search: "", filter: link.dataset.kind, order: "lost" });
  if (!/^#(hand-|drill)/.test(link.hash)) return;
  event.preventDefault();
  visit(link.hash, link.matches(".mistake") ? "costliest" : "list");
});
document.addEventListener("keydown", (event) => {
  if (dialog.open) {
    replayer.press(event);
    if (drill) drill.press(event);
    else if (isShortcut(event)) $({ p: "earlier", n: "later" }[event.key])?.click();
  } else if (event.key === "/" && isShortcut(event)) {
    event.preventDefault();
    $("search").focus();
  }
});
$("search").oninput = () => list.draw();
$("search").onchange = remember;
$("search").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  list.row(0)?.click();
};
$("filter").onchange = $("order").onchange = () => redraw();
$("more").onclick = () => {
  list.showMore();
  remember();
};
$("stakes").onchange = showStakes;
$("close").onclick = () => dialog.close();
dialog.onclose = () => {
  if (findOpener && !dialog.open) close();
};
addEventListener("popstate", follow);
addEventListener("pageshow", showStakes); // by now a browser has put back an earlier choice

$("stage").replaceWith(replayer.stage);
$("earlier").after(replayer.controls);
list.draw(history.state?.place);
follow();
