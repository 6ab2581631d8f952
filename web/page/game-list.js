// The list of stored games.

import { byId, counted, dialog, make } from "./dom.js";
import { isWorthKeeping, namesOf } from "./game-state.js";
import { mainLine } from "./game-tree.js";
import * as store from "./store.js";

const RESULTS = { first: "1–0", second: "0–1", draw: "½–½" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {import("./controller.js").Controller} controller */
export function listenForGameList(controller) {
  /** @param {import("./store.js").Stored} stored */
  function row({ at, state }) {
    const [line, options] = [mainLine(state.nodes), state.game.split(":")[1]];
    const { result } = state.nodes[line.at(-1) ?? 0];
    const moves = counted(line.filter((index) => !state.nodes[index].roll).length, "move");
    const title = `${controller.info(state.game)?.title}${options ? ` (${options})` : ""}`;
    const facts = [moves, result && RESULTS[result], at && WHEN.format(at)].filter(Boolean);
    const names = namesOf(state).map((name) => name || "?");
    const isShown = state.id === controller.state.id;
    const open = make(
      "button",
      { type: "button", "aria-current": isShown },
      make("b", {}, title),
      make("span", {}, names.some((name) => name !== "?") ? names.join(" against ") : ""),
      make("span", { class: "faint" }, facts.join(" · ")),
    );
    open.addEventListener("click", () => {
      const stored = store.find(state.id);
      if (stored && !isShown) controller.reopen(stored);
      dialog("game-list").close();
    });
    const label = `Remove ${title}, ${moves}`;
    const remove = make(
      "button",
      { type: "button", class: "quiet", "aria-label": label },
      "Remove",
    );
    remove.toggleAttribute("disabled", isShown);
    // The row stays until the list is closed, so that a slip can be taken back.
    remove.addEventListener("click", () => {
      const isRemoved = open.toggleAttribute("disabled");
      if (isRemoved) store.remove(state.id);
      else store.save(state);
      remove.textContent = isRemoved ? "Restore" : "Remove";
      remove.ariaLabel = label.replace("Remove", remove.textContent);
    });
    return make("li", {}, open, remove);
  }

  byId("open-games").addEventListener("click", () => {
    const rows = store
      .list()
      .flatMap((stored) => (isWorthKeeping(stored.state) ? row(stored) : []));
    byId("games").replaceChildren(...rows);
    byId("no-games").hidden = rows.length > 0;
    dialog("game-list").showModal();
  });
  byId("close-games").addEventListener("click", () => dialog("game-list").close());
}
