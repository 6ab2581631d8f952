// The list of moves. A row has one turn of each side, and a turn may have several moves and rolls.

import { byId, make, say } from "./dom.js";
import { indexOf } from "./table.js";

/** @type {Sitting | undefined} */
let listed;

/** @param {import("./table.js").Table} table */
export function showMoves(table) {
  if (!table.isSettled || table.sitting === listed) return;
  const { line, shown, comments, names, result } = (listed = table.sitting);
  const winner = result && table.position?.sides[indexOf(result)];
  const ending = result ? [result === "draw" ? "drawn" : `${winner} won`] : [];
  say("names", [...(names.length ? [names.join(" against ")] : []), ...ending].join("; "));

  /** @type {HTMLElement[]} */
  const rows = [];
  line.forEach(({ name, side, roll }, index) => {
    if (index === 0 || (side === "first" && line[index - 1].side === "second")) {
      rows.push(make("li", {}, make("span", {}, `${rows.length + 1}.`), make("div"), make("div")));
    }
    const button = make(
      "button",
      { type: "button", "aria-current": index + 1 === shown },
      roll ? `(${name})` : name,
    );
    button.addEventListener("click", () => table.goTo(index + 1));
    const comment = comments[index] ? [make("span", { class: "comment" }, comments[index])] : [];
    rows[rows.length - 1].children[1 + indexOf(side)].append(button, ...comment);
  });

  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...rows);
  const current = /** @type {HTMLElement | null} */ (list.querySelector('[aria-current="true"]'));
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  if (hadFocus) current?.focus({ preventScroll: true });
}
