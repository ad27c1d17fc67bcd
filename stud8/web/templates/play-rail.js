// What stands beside the table: the showdown, the coach, the log, and the host's invitations.
import { drawCards } from "./cards.js";
import { $, button, make, some, update } from "./dom.js";
import { drawGrade } from "./grade.js";

const showLogsEnd = () => $("lines").scrollTo(0, $("lines").scrollHeight);
new ResizeObserver(showLogsEnd).observe($("lines"));

export function showShowdown(hand) {
  const shown = hand?.showdown ?? [];
  $("showdown").hidden = !shown.length;
  const isHalved = shown.some(({ wins }) => wins.includes("low"));
  const drawHalf = (half, hasWon) =>
    make("div", ["half", hasWon && "won"], half && drawCards(half.cards), half?.words ?? "no low");
  const drawShown = ({ name, high, low, wins }) => {
    const isScoop = wins.length === (isHalved ? 2 : 1);
    const taken = isScoop ? " wins" : wins.length ? ` wins the ${wins[0]}` : "";
    const halves = [drawHalf(high, wins.includes("high")), drawHalf(low, wins.includes("low"))];
    return make("div", "shown", make("b", "name", name, taken), ...halves);
  };
  const winnersFirst = shown.toSorted((one, other) => other.wins.length - one.wins.length);
  $("showdown").replaceChildren(...winnersFirst.map(drawShown));
}

/** A `hint` has no `advice` until that arrives, and `ongrade` is given the move of a decision to explain. */
export function showCoach(coach, hint, ongrade) {
  $("coach").hidden = !coach;
  if (!coach) return;
  const { lost, mistakes, decisions, facts = [], grades = [] } = coach;
  $("lost").textContent = `${lost.toFixed(2)} big bets lost`;
  $("tally").textContent = `${some(mistakes, "mistake")} in ${some(decisions, "decision")}`;
  const drawMark = ({ move, kind, loss, mistake }) => {
    const mark = mistake ? make("b", "bad", `−${loss.toFixed(2)} ›`) : make("b", "good", "✓ ›");
    const words = mistake ? kind : kind.split(" instead")[0];
    const node = button("", () => ongrade(move), make("span", "", words), mark);
    return Object.assign(node, { id: `grade-${move}`, title: "See why" });
  };
  const { advice } = hint ?? {};
  const tip = make("h3", "tip", advice ? `Best is to ${advice.words}` : "Thinking…");
  const lines = [...facts.map((line) => make("p", "", line)), ...grades.map(drawMark)];
  update($("advice"), advice ? [tip, drawGrade(advice)] : hint ? [tip, ...lines] : lines);
}

export function showStory(table) {
  $("story").hidden = !table;
  if (!table) return;
  const { hand, stakes, you } = table;
  const log = hand?.log ?? [];
  $("heading").textContent = hand ? `Hand ${hand.number} · ${stakes}` : stakes;
  $("net").textContent = you.net ?? "";
  $("net").className = { "+": "good", "-": "bad" }[you.net?.[0]] ?? "";
  const latest = log.at(-1)?.[1] ?? "";
  if (log.length === $("lines").children.length && latest === $("latest").textContent) return;
  $("lines").replaceChildren(...log.map(([kind, words]) => make("li", kind, words)));
  showLogsEnd();
  $("latest").textContent = latest;
}

export function showGuests({ origin, invitations }, players, send) {
  $("reach").hidden = Boolean(origin);
  $("invite").onclick = () => send("invite", { known: invitations.length });
  const drawInvitation = ({ token, name }, at) => {
    const value = `${origin ?? location.origin}/?invite=${token}`;
    const link = Object.assign(make("input", ""), { value, readOnly: true, ariaLabel: "The link" });
    const copy = button("", () => copyText(link) && copy.replaceChildren("Copied"), "Copy");
    const withdraw = button("", () => send("withdraw", { token }), "Withdraw");
    [link.id, copy.id, withdraw.id] = ["link", "copy", "withdraw"].map((id) => `${id}-${at}`);
    return make("div", "invitation", make("b", "", name ?? "Not used yet"), link, copy, withdraw);
  };
  const listed = JSON.stringify(invitations);
  if ($("invitations").dataset.listed !== listed) {
    $("invitations").replaceChildren(...invitations.map(drawInvitation));
    $("invitations").dataset.listed = listed;
  }
  const bots = players.filter(({ is_bot, state }) => is_bot && !state);
  const drawBot = ({ name, seat }) => {
    const node = button("", () => send("unseat", { name }), `${name} ×`);
    return Object.assign(node, { id: `unseat-${seat}`, ariaLabel: `Remove ${name}` });
  };
  $("unseating").hidden = !bots.length;
  update($("bots"), bots.map(drawBot));
}

// navigator.clipboard is missing from a page that comes over a network without TLS.
function copyText(input) {
  input.focus();
  input.select();
  return document.execCommand("copy");
}
