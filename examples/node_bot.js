// A bot in JavaScript that raises with a pair, and calls while it has a low draw. Run it with:
//
//     stud8 simulate "exec:node node_bot.js" random --hands 10_000

const readline = require("node:readline");

function decide({ seat, cards, street, legal }) {
  const ranks = cards[seat].map((card) => card[0]);
  const different = new Set(ranks);
  const lows = [...different].filter((rank) => "A2345678".includes(rank)).length;
  if (different.size < ranks.length && legal.includes("raise")) return "raise";
  const hopeless = different.size === ranks.length && lows < Math.min(street - 1, 5);
  return hopeless && legal.includes("fold") ? "fold" : "call";
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  const answer = message.type === "hello" ? { version: 1 } : { action: decide(message) };
  console.log(JSON.stringify(answer));
});
