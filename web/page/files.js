// Loading and saving positions and games.

import * as api from "./api.js";
import { byId, control, dialog, make, onSubmit, say, sentence } from "./dom.js";
import { HUMAN } from "./table.js";

/**
 * @param {import("./table.js").Table} table
 * @param {() => string[]} names what the players are called
 */
export function listenForFiles(table, names) {
  /** @param {() => Promise<unknown>} work */
  async function reporting(work) {
    say("files-notice", "");
    await work().catch((error) => say("files-notice", sentence(error)));
  }

  function save() {
    const { line, comments, result } = table.sitting;
    return api.save({ ...table.place(line.length), names: names(), comments, result });
  }

  /** @param {Blob | string} saved */
  async function load(saved) {
    const loaded = await api.load(table.sitting.game, saved);
    const { game, start, history, comments, result } = loaded;
    const isNamed = loaded.names.some(
      (name, side) => !["", "?", HUMAN].includes(name) && !loaded.players[side],
    );
    const players = loaded.players.map((id) => id ?? HUMAN);
    const record = {
      line: history,
      shown: history.length,
      comments,
      result,
      names: isNamed ? loaded.names : [],
    };
    const notice = loaded.warnings.map(sentence).join(" ");
    await table.change(
      { ...table.fresh(game, start), ...record, players, paused: true },
      { notice },
    );
    dialog("files").close();
  }

  async function open() {
    control("position-text").value = table.position?.position ?? "";
    control("game-text").value = await save()
      .then(({ text }) => text)
      .finally(() => dialog("files").showModal());
  }

  async function download() {
    const { text, extension } = await save();
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    make("a", { href, download: `${table.sitting.game.replace(/\W/g, "-")}.${extension}` }).click();
    URL.revokeObjectURL(href);
  }

  async function setUp() {
    await table.change(table.fresh(table.sitting.game, control("position-text").value));
    dialog("files").close();
  }

  byId("open-files").addEventListener("click", () => reporting(open));
  byId("close-files").addEventListener("click", () => dialog("files").close());
  byId("download").addEventListener("click", () => reporting(download));
  byId("load-text").addEventListener("click", () =>
    reporting(() => load(control("game-text").value)),
  );
  byId("pick-file").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async () => {
    const [file] = control("file").files ?? [];
    if (file) await reporting(() => load(file));
    control("file").value = "";
  });
  onSubmit("position-form", () => reporting(setUp));
}
