// Marks, and the commands that programs put in comments, such as `[%clk 0:03:00]`.

const COMMAND = /\[%(\w+)\s*([^\]]*)\]/g;

/** The signs of PGN's numeric annotation glyphs. The first six judge the move. */
const SIGNS = new Map(
  Object.entries({
    ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞" },
    ...{ 14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+", 22: "⊙", 23: "⊙", 146: "N" },
  }),
);

/** @param {number} mark */
export function signOf(mark) {
  return SIGNS.get(String(mark)) ?? `$${mark}`;
}

/** @param {number} mark */
export function judgesMove(mark) {
  return mark >= 1 && mark <= 6;
}

/**
 * What people wrote.
 * @param {string[]} [comments]
 */
export function prose(comments = []) {
  return comments.join(" ").replace(COMMAND, " ").replace(/\s+/g, " ").trim();
}

/**
 * The same commands, with other prose.
 * @param {string[] | undefined} comments
 * @param {string} text
 */
export function withProse(comments = [], text) {
  return [text.trim(), comments.join(" ").match(COMMAND)?.join(" ") ?? ""].filter(Boolean);
}

/**
 * @param {GameNode} node
 * @param {string} name
 */
export function command({ comments = [] }, name) {
  return [...comments.join(" ").matchAll(COMMAND)].find((found) => found[1] === name)?.[2].trim();
}

/**
 * The milliseconds that the mover had left after this move, if that is recorded.
 * @param {GameNode} node
 */
export function clockAfter(node) {
  if (node.left !== undefined) return node.left;
  const text = command(node, "clk") ?? "";
  if (!/^\d+(:\d+){0,2}(\.\d+)?$/.test(text)) return undefined;
  return Math.round(1000 * text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0));
}

/**
 * A move's comments as a file has them, with the time that it left.
 * @param {GameNode} node
 */
export function commentsWithClock({ comments, left }) {
  if (left === undefined) return comments;
  const others = (comments ?? []).map((text) => text.replace(/\[%clk\b[^\]]*\]/g, "").trim());
  return [...others.filter(Boolean), `[%clk ${fullTime(left)}]`];
}

/**
 * As `h:mm:ss.t`.
 * @param {number} milliseconds
 */
function fullTime(milliseconds) {
  const rest = new Date(milliseconds).toISOString().slice(13, 21);
  return Math.floor(milliseconds / 3_600_000) + rest;
}

/**
 * As `m:ss`, with hours if there are any, and tenths in the last ten seconds.
 * @param {number} milliseconds
 */
export function shortTime(milliseconds) {
  const text = fullTime(milliseconds).replace(/^0:0?/, "");
  return milliseconds < 10_000 ? text : text.slice(0, -2);
}
