// The evaluation bar and the engine's lines. Scores are shown for the first side.

import { byId, counted, make, setText } from "./dom.js";

/**
 * @param {Score} score for the side to move
 * @param {number} side
 * @param {Pick<Position, "sides" | "board">} position
 */
function scoreText(score, side, { sides, board }) {
  const plies = score.win_in ?? score.loss_in;
  const value = score.value ?? (score.win_in === undefined ? -1 : 1);
  const winner = sides[value > 0 ? side : 1 - side];
  if (plies && board.counts_mates) return `${winner} mates in ${Math.ceil(plies / 2)}`;
  if (plies !== undefined) return `${winner} wins in ${plies} ${plies === 1 ? "ply" : "plies"}`;
  if (score.margin !== undefined) return `${winner} wins by ${Math.abs(score.margin)}`;
  if (score.known) return `${winner} wins`;
  const lead = (side ? -value : value) / 100;
  return `${lead > 0 ? "+" : lead < 0 ? "−" : ""}${Math.abs(lead).toFixed(2)}`;
}

/**
 * @param {import("./controller.js").Controller} controller
 * @param {Position} position
 */
function showBar({ analysis, isFlipped }, { outcome, sides, status, board }) {
  const line = analysis?.report.lines[0];
  let [lead, text] = [0, "not known"];
  if (outcome && outcome !== "over") {
    [lead, text] = [{ first: 1, draw: 0, second: -1 }[outcome], status];
  } else if (analysis && line) {
    [lead, text] = [
      analysis.side ? -line.utility : line.utility,
      scoreText(line.score, analysis.side, { sides, board }),
    ];
  }
  const [bar, percent] = [byId("bar"), Math.round(50 + 50 * lead)];
  Object.assign(bar, { ariaValueNow: String(percent), ariaValueText: text, title: text });
  bar.classList.toggle("flipped", isFlipped);
  bar.style.background = board.colours[1];
  Object.assign(byId("bar-fill").style, { height: `${percent}%`, background: board.colours[0] });
}

/**
 * Returns the move that the board should point at.
 * @param {import("./controller.js").Controller} controller
 * @param {Position} position
 */
export function showAnalysis(controller, position) {
  showBar(controller, position);
  const isWanted = controller.state.analysing || controller.hasHint;
  const analysis = isWanted && controller.analysis?.isCurrent ? controller.analysis : undefined;
  const { depth = 0, nodes = 0, proven, lines = [] } = analysis?.report ?? {};
  const idle =
    controller.activity && isWanted ? "Searching…" : "Live analysis shows the best lines here.";
  setText(
    "search-stats",
    analysis ? `Depth ${depth}, ${counted(nodes, "node")}${proven ? ", proven" : ""}` : idle,
  );
  const rows = lines.map(({ score, pv }) => {
    const text = pv.join(" ");
    return make(
      "li",
      {},
      make("b", {}, scoreText(score, analysis?.side ?? 0, position)),
      make("span", { title: text }, text),
    );
  });
  byId("lines").replaceChildren(...rows);
  return analysis?.report.best;
}
