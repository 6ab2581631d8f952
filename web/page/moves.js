// The list of moves. A row has one turn of each side, and a turn may have several moves and rolls.

import { byId, make, setText } from "./dom.js";
import { sideIndex } from "./controller.js";

/** @type {GameState | undefined} */
let listed;

/** @param {import("./controller.js").Controller} controller */
export function showMoves(controller) {
  if (!controller.isSynced || controller.state === listed) return;
  const { line, shown, comments, names, result } = (listed = controller.state);
  const winner = result && controller.position?.sides[sideIndex(result)];
  const ending = result ? [result === "draw" ? "drawn" : `${winner} won`] : [];
  setText("names", [...(names.length ? [names.join(" against ")] : []), ...ending].join("; "));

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
    button.addEventListener("click", () => controller.goTo(index + 1));
    const comment = comments[index] ? [make("span", { class: "comment" }, comments[index])] : [];
    rows[rows.length - 1].children[1 + sideIndex(side)].append(button, ...comment);
  });

  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...rows);
  const current = /** @type {HTMLElement | null} */ (list.querySelector('[aria-current="true"]'));
  list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  if (hadFocus) current?.focus({ preventScroll: true });
}
