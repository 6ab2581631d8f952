// The list of stored games.

import { byId, counted, dialog, make } from "./dom.js";
import { download } from "./files.js";
import { isWorthKeeping, namesOf } from "./game-state.js";
import { dateTag, moveCount, scoreOf } from "./records.js";
import { writeExport } from "./stored.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {import("./controller.js").Controller} controller */
export function listenForGameList(controller) {
  const { store } = controller;
  const listed = () => store.list().filter(({ state }) => isWorthKeeping(state));
  const showRoom = () => (byId("storage-full").hidden = !store.isFull);

  /** @param {Stored} stored */
  function row(stored) {
    const { changed, state } = stored;
    const [moves, options] = [counted(moveCount(state), "move"), state.game.split(":")[1]];
    const title = `${controller.info(state.game)?.title}${options ? ` (${options})` : ""}`;
    const facts = [moves, scoreOf(state), changed && WHEN.format(changed)].filter(Boolean);
    const names = namesOf(state).map((name) => name || "?");
    const players = names.join(names.length === 2 ? " against " : " · ");
    const isShown = state.id === controller.state.id;
    const open = make(
      "button",
      { type: "button", "aria-current": isShown },
      make("b", {}, title),
      make("span", {}, names.some((name) => name !== "?") ? players : ""),
      make("span", { class: "faint" }, facts.join(" · ")),
    );
    open.addEventListener("click", () => {
      // Another tab may have gone on with the game that is shown here.
      if (!isShown || store.isElsewhere(state.id)) controller.reopen(state.id);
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
      else store.restore(stored);
      remove.textContent = isRemoved ? "Restore" : "Remove";
      remove.ariaLabel = label.replace("Remove", remove.textContent);
      showRoom();
    });
    return make("li", {}, open, remove);
  }

  byId("open-games").addEventListener("click", () => {
    const rows = listed().map(row);
    byId("games").replaceChildren(...rows);
    byId("no-games").hidden = rows.length > 0;
    byId("export-games").hidden = !rows.length;
    showRoom();
    dialog("game-list").showModal();
  });
  byId("export-games").addEventListener("click", () => {
    const today = dateTag(Date.now()).replaceAll(".", "-");
    download(`anyply-games_${today}.json`, writeExport(listed()));
  });
  byId("close-games").addEventListener("click", () => dialog("game-list").close());
}
