// The evaluation bar and the engine's lines. With two sides, scores are for the first. At any other
// table they are the payoff that the seat to move expects, by what it knows.

import { byId, counted, make, setText } from "./dom.js";

/** @param {number} number */
function signed(number) {
  const digits = Math.abs(number).toFixed(2);
  return Number(digits) ? `${number > 0 ? "+" : "−"}${digits}` : digits;
}

/**
 * @param {SearchLine} line
 * @param {number} side the seat to move
 * @param {Position} position
 */
function scoreText({ score, payoff }, side, { seats, board }) {
  if (payoff !== undefined) return signed(payoff);
  const plies = score.win_in ?? score.loss_in;
  const value = score.value ?? (score.win_in === undefined ? -1 : 1);
  const winner = seats[value > 0 ? side : 1 - side];
  if (plies && board.counts_mates) return `${winner} mates in ${Math.ceil(plies / 2)}`;
  if (plies !== undefined) return `${winner} wins in ${plies} ${plies === 1 ? "ply" : "plies"}`;
  if (score.margin !== undefined) return `${winner} wins by ${Math.abs(score.margin)}`;
  if (score.known) return `${winner} wins`;
  return signed((side ? -value : value) / 100);
}

/**
 * @param {import("./controller.js").Controller} controller
 * @param {Position} position
 */
function showBar({ analysis }, position) {
  const [{ payoffs, seats, secrets, status, board }, bar] = [position, byId("bar")];
  // One bar has room for two seats, and would tell of hidden cards.
  bar.hidden = secrets || seats.length !== 2;
  const line = bar.hidden ? undefined : analysis?.report.lines[0];
  let [lead, text] = [0, "not known"];
  if (payoffs && !bar.hidden) {
    [lead, text] = [Math.sign(payoffs[0] - payoffs[1]), status];
  } else if (analysis && line) {
    const whose = position.general ? ` for ${seats[analysis.side]}` : "";
    lead = analysis.side ? -line.utility : line.utility;
    text = scoreText(line, analysis.side, position) + whose;
  }
  const percent = Math.round(50 + 50 * lead);
  Object.assign(bar, { ariaValueNow: String(percent), ariaValueText: text, title: text });
  bar.classList.toggle("flipped", board.flipped);
  bar.style.background = board.colours[1];
  Object.assign(byId("bar-fill").style, { height: `${percent}%`, background: board.colours[0] });
}

/**
 * @param {SearchReport} report
 * @param {Position} position
 */
function summary({ depth = 0, nodes = 0, proven }, { general, secrets, seats, seat }) {
  if (general) return `What ${seats[seat]} can expect${secrets ? ", by what that seat knows" : ""}`;
  return `Depth ${depth}, ${counted(nodes, "node")}${proven ? ", proven" : ""}`;
}

/**
 * Returns the move that the board should point at.
 * @param {import("./controller.js").Controller} controller
 * @param {Position} position
 */
export function showAnalysis(controller, position) {
  showBar(controller, position);
  const { state, hasHint, viewer, activity } = controller;
  const isWanted = state.analysing || hasHint;
  const analysis = isWanted && controller.analysis?.isCurrent ? controller.analysis : undefined;
  const isPrivate = viewer !== undefined && !controller.awaitsHuman;
  const idle = isPrivate ? "Analysis waits for your turn." : activity ? "Searching…" : "";
  setText("search-stats", analysis ? summary(analysis.report, position) : isWanted ? idle : "");
  const rows = (analysis?.report.lines ?? []).map((line) => {
    const isMixed = position.secrets && line.probability !== undefined;
    const share = isMixed ? `, chosen ${Math.round(100 * Number(line.probability))}%` : "";
    const text = line.pv.join(" ") + share;
    const score = scoreText(line, analysis?.side ?? 0, position);
    return make("li", {}, make("b", {}, score), make("span", { title: text }, text));
  });
  byId("lines").replaceChildren(...rows);
  return analysis?.report.best;
}
