// Study's addresses: #spot=TEXT&style=LABEL..., with a label for each seat, and #review=SOURCE.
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
  ask("spot", { ...spot.state, ...fields });
}

function refuse(text) {
  if (text && !spot) ask("paste", { text: EXAMPLE, styles: [] });
  Object.assign($("refusal"), { textContent: text, hidden: !text });
}

function showSpot(message) {
  spot = message;
  drawSpot(spot, reviews.styles, change);
  $("play").hidden = true;
  if (spot.text) return $("spot").hidden || showTab("spot");
  const how = "Press each player's action, and click any card to change it.";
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
  const styles = spot?.state.styles.some(Boolean) ? spot.state.styles : [];
  const fields = [["spot", spot?.text], ...styles.map((label) => ["style", label])];
  if (name === "review") history.replaceState(null, "", "#review");
  else if (spot?.text) history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
}

function follow() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const isNamed = !location.hash && reviews.has_histories;
  if (fields.has("spot") || !spot) {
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

async function upload(files) {
  showTab("review");
  for (const [at, body] of files.entries()) {
    const address = signedUrl(`/study/upload${at ? "" : "?first"}`);
    let reply = await fetch(address, { method: "POST", body });
    while (reply.status === 429) {
      await new Promise((done) => setTimeout(done, 500));
      reply = await fetch(address, { method: "POST", body });
    }
    if (!reply.ok) return refuse(await reply.text());
  }
  if (files.length) review("uploads");
}

function uploadOrSay(files) {
  upload([...files]).catch(() =>
    refuse("A file can't be read. For a folder, name it to stud8 web."),
  );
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
$("files").onchange = ({ target }) => uploadOrSay(target.files);
$("sitting").onclick = () => review("sitting");
$("histories").onclick = () => review("histories");
$("name").onchange = () => reviews.source && review(reviews.source);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length) uploadOrSay(event.dataTransfer.files);
});
addEventListener("hashchange", follow);
addEventListener("message", ({ source, data }) => {
  if (source !== $("report").contentWindow) return;
  showTab("spot");
  ask("hand", data);
});
addEventListener("keydown", (event) => {
  if ($("picker").open || $("spot").hidden || event.repeat || !isShortcut(event)) return;
  if (event.target.closest("#picker")) return; // the key that has just closed it
  $(KEYS[event.key] ?? ARROWS[event.key])?.click();
});
