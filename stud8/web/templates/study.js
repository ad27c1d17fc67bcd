// Study's addresses: #spot=TEXT&style=LABEL..., with a label for each seat, and #review=SOURCE.
// Out of the hero's turn a spot has no such text, and its address is #draft=STATE.
import { $, isShortcut, make } from "./dom.js";
import { connect, signedUrl } from "./link.js";
import { drawAdvice, drawChart, drawSolution } from "./study-answer.js";
import { DECK } from "./study-picker.js";
import { drawSpot, namesOf } from "./study-table.js";

const EXAMPLE = "(As3d)5s Qh 2c Kd --action 'bring in, complete'";
const KEYS = { f: "offer-0", c: "offer-1", r: "offer-2", b: "offer-3" };
const ARROWS = { ArrowLeft: "back", ArrowRight: "forward" };
const DROP_HERE = "Drop hand histories anywhere on this page.";

let asked = 0; // numbers the questions, so that a late answer to an earlier one is dropped
let spot = null;
let reviews = null;
let unanswered = {}; // the changes on their way, which the next one must not undo

const current = (draw) => (message) => message.asked === asked && draw(message);
const send = connect("/study/socket", {
  open: () => spot && change({}),
  spot: current(showSpot),
  advice: current((advice) => {
    $("advice").replaceChildren(...drawAdvice(advice, namesOf(spot.state)));
    $("advice").parentNode.ariaBusy = false;
  }),
  chart: current((chart) => showPlay(drawChart(chart))),
  solution: current((solution) => showPlay(drawSolution(solution))),
  reviews: showReviews,
  refusal: (refusal) => [asked, null].includes(refusal.asked) && refuse(refusal.text),
});

function ask(type, fields) {
  refuse("");
  $("advice").parentNode.ariaBusy = true;
  send(type, { ...fields, asked: ++asked });
}

function change(fields) {
  const changes = { ...unanswered, ...fields };
  ask("spot", { ...spot.state, ...changes });
  unanswered = changes;
}

function refuse(text) {
  unanswered = {};
  if (text && !spot) ask("paste", { text: EXAMPLE, styles: [] });
  Object.assign($("refusal"), { textContent: text, hidden: !text });
}

function showSpot(message) {
  spot = message;
  unanswered = {};
  drawSpot(spot, reviews.styles, change);
  $("play").hidden = true;
  if (!$("spot").hidden) showTab("spot");
  if (spot.text) return;
  const isPast = spot.actor === null || !spot.live.includes(spot.state.hero);
  const how = isPast
    ? "Click one of your actions to go back to it."
    : "Press each player's action, and click any card to change it.";
  $("advice").replaceChildren(make("p", "note", `Advice comes at your turn. ${how}`));
  $("advice").parentNode.ariaBusy = false;
}

function showPlay(parts) {
  $("play").replaceChildren(...parts);
  $("play").hidden = false;
}

function showTab(name) {
  for (const each of ["spot", "review"]) {
    $(each).hidden = each !== name;
    $(`to-${each}`).ariaPressed = each === name;
  }
  if (name === "review") history.replaceState(null, "", "#review");
  else if (spot) history.replaceState(null, "", `#${new URLSearchParams(addressOf(spot))}`);
}

function addressOf({ text, state }) {
  if (!text) return { draft: JSON.stringify(state) };
  const styles = state.styles.some(Boolean) ? state.styles : [];
  return [["spot", text], ...styles.map((label) => ["style", label])];
}

function askDraft(text) {
  try {
    ask("spot", JSON.parse(text));
  } catch {
    refuse("This address is cut short.");
  }
}

function follow() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const isNamed = !location.hash && reviews.has_histories;
  if (fields.has("draft")) askDraft(fields.get("draft"));
  else if (fields.has("spot") || !spot) {
    ask("paste", { text: fields.get("spot") ?? EXAMPLE, styles: fields.getAll("style") });
  }
  if (fields.get("review")) review(fields.get("review"));
  else if (isNamed && reviews.state === "none") review("histories");
  else showTab(isNamed || fields.has("review") ? "review" : "spot");
}

function review(source) {
  showTab("review");
  showReviews({ ...reviews, state: "working", share: 0 });
  send("review", { source, hero: $("name").value.trim() });
}

function showReviews(message) {
  const earlier = reviews;
  reviews = message;
  if (!earlier) follow(); // which may start another review
  const { state, share, text, number } = reviews;
  $("histories").hidden = !message.has_histories;
  Object.assign($("progress"), { hidden: state !== "working", value: share ?? 0 });
  $("status").textContent = { none: DROP_HERE, working: "Reviewing…" }[state] ?? text;
  $("status").classList.toggle("bad", state === "failed");
  $("report").hidden = state !== "ready";
  if (state === "ready" && (earlier?.state !== state || earlier.number !== number)) {
    $("report").src = signedUrl(`/study/report?number=${number}`);
    if (spot) drawSpot(spot, message.styles, change);
  }
}

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

async function upload(files) {
  refuse("");
  showTab("review");
  for (const [at, body] of files.entries()) {
    $("status").textContent = `Reading file ${at + 1} of ${files.length}…`;
    const address = signedUrl(`/study/upload${at ? "" : "?first"}`);
    let reply = await fetch(address, { method: "POST", body });
    while (reply.status === 429) {
      await pause(500);
      reply = await fetch(address, { method: "POST", body });
    }
    if (!reply.ok) return refuse(await reply.text());
  }
  await pause(100); // many files use up the rate limit, and a message beyond it is lost
  if (files.length) review("uploads");
}

function uploadOrSay(files) {
  upload([...files]).catch(() =>
    refuse("A file can't be read. For a folder, name it to stud8 web."),
  );
}

function takeDrops(frame) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  frame.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  frame.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    uploadOrSay(event.dataTransfer.files);
  });
}

function newHand() {
  const deck = DECK.map((card) => [Math.random(), card]).sort(([one], [other]) => one - other);
  const draw = (count) => deck.splice(0, count).map(([, card]) => card);
  const boards = spot.state.boards.map(() => draw(4));
  change({ down: draw(3), boards, moves: [], at: 0, ranges: [] });
}

$("players").onchange = ({ target }) => {
  const { boards, hero, table } = spot.state;
  const count = Number(target.value);
  const stacks = table.match(/--stack \S+/g) ?? [];
  change({
    boards: Array.from({ length: count }, (_, seat) => boards[seat] ?? []),
    hero: Math.min(hero, count - 1),
    table: stacks.length > 1 ? table.replaceAll(/--stack \S+/g, "") : table,
    moves: [],
    at: 0,
  });
};
$("hero").onchange = ({ target }) => change({ hero: target.value - 1 });
$("table").onchange = ({ target }) => change({ table: target.value });
$("fresh").onclick = newHand;
$("pasting").onsubmit = (event) => {
  event.preventDefault();
  ask("paste", { text: $("text").value, styles: [] });
};
$("to-spot").onclick = () => showTab("spot");
$("to-review").onclick = () => showTab("review");
$("choose").onclick = () => $("files").click();
$("files").onchange = ({ target }) => {
  uploadOrSay(target.files);
  target.value = ""; // so that the same file can be chosen again
};
$("sitting").onclick = () => review("sitting");
$("histories").onclick = () => review("histories");
$("name").onchange = () => reviews.source && review(reviews.source);
$("report").onload = () => takeDrops($("report").contentWindow);
takeDrops(window);
addEventListener("hashchange", follow);
addEventListener("message", ({ source, data }) => {
  if (source !== $("report").contentWindow) return;
  history.pushState(null, ""); // Back returns to the review
  showTab("spot");
  ask("hand", data);
});
addEventListener("keydown", (event) => {
  if ($("picker").open || $("spot").hidden || event.repeat || !isShortcut(event)) return;
  if (event.target.closest("#picker")) return; // the key that has just closed it
  $(KEYS[event.key.toLowerCase()] ?? ARROWS[event.key])?.click();
});
