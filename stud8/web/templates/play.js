// The page of Play. It draws the latest state from the server, and knows no rule of the game.
import { $, enable, isShortcut, update } from "./dom.js";
import { connect, isGuest } from "./link.js";
import { Lobby } from "./play-lobby.js";
import { drawOval, SEATS } from "./play-oval.js";
import { Past } from "./play-past.js";
import { showCoach, showGuests, showShowdown, showStory } from "./play-rail.js";

const DOUBLE_CLICK = 400; // milliseconds after a choice in which another is taken for a slip
const EMPTY = { players: [], you: { seat: null }, button: SEATS - 1 };
const ACTIONS = [0, 1, 2, 3].map((action) => $(`action-${action}`));

let state;
let hint = {};
let refusalTimer;
const kept = (key) => Number(sessionStorage.getItem(key));

const send = connect("/table", {
  state(message) {
    state = message;
    if (!state.table) hint = {};
    else if (state.table.seconds) state.table.deadline = Date.now() + 1000 * state.table.seconds;
    draw();
  },
  hint(message) {
    hint = message;
    draw();
  },
  refusal({ text }) {
    hint = {};
    $("refusal").textContent = `${text}.`;
    $("refusal").hidden = false;
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => Object.assign($("refusal"), { hidden: true }), 5000);
    draw();
  },
  hands: (message) => past.list(message),
  look_back: (message) => past.show(message),
  download: (message) => past.download(message),
});
const lobby = new Lobby(send, draw);
const past = new Past(send);

function draw() {
  const focused = document.activeElement.id;
  const { table, host } = state;
  const { you, hand, coach } = table ?? EMPTY;
  const maySit = you.seat === null && (table || host);
  $("room").hidden = false;
  update(
    $("oval"),
    drawOval(table ?? EMPTY, {
      nearest: (you.seat ?? 0) - (kept("turned") % SEATS),
      showsDead: kept("dead") % 2,
      onsit: maySit && ((seat) => lobby.sit(seat)),
    }),
  );
  lobby.show(state);
  showDock(table ?? EMPTY);
  showShowdown(hand);
  showCoach(coach, hint.turn === table?.turn ? hint : null, (move) =>
    past.open(state.table.hand.number, move),
  );
  showTools(you, host);
  showStory(table);
  if (host) showGuests(host, table?.players ?? [], send);
  if (focused && document.activeElement.id !== focused) $(focused)?.focus({ preventScroll: true });
}

function showDock(table) {
  const { you, hand, coach, ante, lacks_players } = table;
  const isBetweenHands = you.seat !== null && (!hand || hand.is_over);
  for (const [action, node] of ACTIONS.entries()) {
    offer(node, you.offers?.find((each) => each.action === action)?.words);
  }
  offer($("early"), "checks_or_folds" in you && "Check or fold");
  $("early").setAttribute("aria-pressed", Boolean(you.checks_or_folds));
  offer($("show"), you.may_show && "Show cards");
  const first = ante === "$0" ? "Deal" : `Post ${ante} ante`;
  const next = isBetweenHands && !you.is_ready && !lacks_players && (hand ? "Next hand" : first);
  const back = you.is_sitting_out && !you.offers && "I'm back";
  offer($("next"), (you.is_broke && !you.wants_chips && "Rebuy") || back || next);
  $("status").textContent = status(table);
  $("holding").textContent =
    you.holding && !(coach && you.offers) ? `You have ${you.holding}.` : "";
  document.title = `${you.offers ? "● Your turn" : "Play"} · stud8`;
}

function offer(node, words) {
  node.hidden = !words;
  node.firstChild.textContent = words || "";
}

function status({ you, hand, lacks_players }) {
  if (!state.table) return isGuest ? "The host has no table open. Wait here." : "Click a seat.";
  if (hand && !hand.is_over) {
    const price = hand.price ? `, ${hand.price} to call` : "";
    if (you.offers) return `Your turn${price}.`;
    if (!you.is_sitting_out) return `${hand.seats[hand.actor].name} to act${price}.`;
  }
  if (you.seat === null) return "Click an empty seat.";
  if (you.is_broke) return "You are out of chips.";
  if (you.is_sitting_out) return "You are sitting out.";
  if (lacks_players) return `Waiting for another player.${isGuest ? "" : " Invite a friend."}`;
  if (you.is_ready) return "Waiting for the others.";
  if (!hand) return "Post your first ante to be dealt in.";
  const winners = Object.values(hand.seats).filter(({ said }) => said?.kind === "win");
  const names = new Intl.ListFormat("en").format(winners.map(({ name }) => name));
  return `${names} ${winners.length > 1 ? "share" : "wins"} ${hand.pot}.`;
}

function showTools(you, host) {
  $("tools").hidden = you.seat === null;
  $("players").hidden = $("review").hidden = isGuest;
  $("trouble").textContent = host?.trouble ?? "";
  $("trouble").hidden = !host?.trouble;
  enable($("hint"), Boolean(you.offers));
  enable($("look"), Boolean(you.has_hands));
  enable($("rebuy"), Boolean(you.may_rebuy));
  $("rebuy").title = `Up to ${state.table?.buy_in}, between hands`;
  $("rebuy").setAttribute("aria-pressed", Boolean(you.wants_chips));
  $("dead").setAttribute("aria-pressed", kept("dead") % 2 === 1);
  $("sit-out").setAttribute("aria-pressed", Boolean(you.is_sitting_out));
}

/** The turn's number stops a second click on an old turn, and the pause stops one on the next. */
function choose(type, fields) {
  if ($("actions").ariaBusy === "true") return;
  $("actions").ariaBusy = "true";
  setTimeout(() => Object.assign($("actions"), { ariaBusy: "false" }), DOUBLE_CLICK);
  send(type, { turn: state.table.turn, ...fields });
}

function step(key) {
  sessionStorage.setItem(key, kept(key) + 1);
  draw();
}

const clicks = {
  ...Object.fromEntries(ACTIONS.map(({ id }, action) => [id, () => choose("act", { action })])),
  early({ hand, you }) {
    choose("check_or_fold", {
      hand: hand.number,
      street: hand.street,
      is_on: !you.checks_or_folds,
    });
  },
  show: () => choose("show"),
  next({ you }) {
    if (you.is_broke) choose("rebuy");
    else if (you.is_sitting_out) choose("sit_out", { is_on: false });
    else choose("ready");
  },
  hint({ turn }) {
    if (hint.turn === turn) return;
    hint = { turn };
    send("hint");
    draw();
  },
  look: () => past.open(),
  dead: () => step("dead"),
  rotate: () => step("turned"),
  rebuy: () => send("rebuy"),
  "sit-out": ({ you }) => send("sit_out", { is_on: !you.is_sitting_out }),
  players: () => $("guests").showModal(),
  leave: () => $("leaving").showModal(),
  "really-leave": () => send(isGuest ? "leave" : "close"),
};
for (const [id, click] of Object.entries(clicks)) {
  $(id).onclick = () => state.table && $(id).ariaDisabled !== "true" && click(state.table);
}
for (const node of document.querySelectorAll("[data-close]")) {
  node.addEventListener("click", () => node.closest("dialog").close());
}
for (const node of document.querySelectorAll("[data-key]")) {
  node.setAttribute("aria-keyshortcuts", node.dataset.key);
}
addEventListener("keydown", (event) => {
  if (event.repeat || !isShortcut(event) || document.querySelector("dialog[open]")) return;
  const isNext = event.key === "Enter" && !event.target.matches("button, a");
  const key = isNext ? "n" : event.key.toLowerCase();
  const nodes = [...document.querySelectorAll("[data-key]")];
  const node = nodes.find((each) => each.dataset.key === key && each.checkVisibility());
  if (!node) return;
  event.preventDefault();
  node.click();
});

$("nav").hidden = isGuest;
$("leaving-means").textContent = isGuest
  ? "If you are in a hand, you check or fold. Your link brings you back."
  : "This closes the table for everyone. An unfinished hand doesn't count.";
