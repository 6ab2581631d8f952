// Loading and saving positions and games.

import * as api from "./api.js";
import { byId, control, dialog, make, onSubmit, setText, sentence } from "./dom.js";
import { HUMAN } from "./controller.js";

/**
 * @param {import("./controller.js").Controller} controller
 * @param {() => string[]} names what the players are called
 */
export function listenForFiles(controller, names) {
  /** @param {() => Promise<unknown>} work */
  async function withErrorNotice(work) {
    setText("files-notice", "");
    await work().catch((error) => setText("files-notice", sentence(error)));
  }

  function save() {
    const { line, comments, result } = controller.state;
    return api.save({ ...controller.positionRef(line.length), names: names(), comments, result });
  }

  /** @param {Blob | string} saved */
  async function load(saved) {
    const loaded = await api.load(controller.state.game, saved);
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
    await controller.change(
      { ...controller.newGame(game, start), ...record, players, paused: true },
      { notice },
    );
    dialog("files").close();
  }

  async function open() {
    control("position-text").value = controller.position?.position ?? "";
    control("game-text").value = await save()
      .then(({ text }) => text)
      .finally(() => dialog("files").showModal());
  }

  async function download() {
    const { text, extension } = await save();
    const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    make("a", {
      href,
      download: `${controller.state.game.replace(/\W/g, "-")}.${extension}`,
    }).click();
    URL.revokeObjectURL(href);
  }

  async function setUp() {
    await controller.change(
      controller.newGame(controller.state.game, control("position-text").value),
    );
    dialog("files").close();
  }

  byId("open-files").addEventListener("click", () => withErrorNotice(open));
  byId("close-files").addEventListener("click", () => dialog("files").close());
  byId("download").addEventListener("click", () => withErrorNotice(download));
  byId("load-text").addEventListener("click", () =>
    withErrorNotice(() => load(control("game-text").value)),
  );
  byId("pick-file").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async () => {
    const [file] = control("file").files ?? [];
    if (file) await withErrorNotice(() => load(file));
    control("file").value = "";
  });
  onSubmit("position-form", () => withErrorNotice(setUp));
}
