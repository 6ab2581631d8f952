// Loading and saving positions and games.

import * as api from "./api.js";
import { byId, control, dialog, make, onSubmit, setText, sentence } from "./dom.js";
import { fromLoaded, newGame, toSaved } from "./game-state.js";

/** @param {import("./controller.js").Controller} controller */
export function listenForFiles(controller) {
  /** @param {() => Promise<unknown>} work */
  async function withErrorNotice(work) {
    setText("files-notice", "");
    await work().catch((error) => setText("files-notice", sentence(error)));
  }

  async function save() {
    const seated = controller.state.players.map((id) => controller.labelOf(id));
    const saved = await api.save(toSaved(controller.state, seated));
    setText("files-notice", saved.warnings.map(sentence).join(" "));
    return saved;
  }

  /** @param {Blob | string} saved */
  async function load(saved) {
    const loaded = await api.load(controller.state.game, saved);
    const flipped = loaded.game === controller.state.game && controller.state.flipped;
    const notice = loaded.warnings.map(sentence).join(" ");
    await controller.begin({ ...fromLoaded(controller.state, loaded), flipped }, { notice });
    dialog("files").close();
  }

  async function open() {
    control("position-text").value = controller.position?.position ?? "";
    control("game-text").value = "";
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
    const [{ state }, start] = [controller, control("position-text").value];
    // Asking first leaves a search or a clock undisturbed by a position that is refused.
    await api.position({ game: state.game, start, moves: [] });
    await controller.begin({ ...newGame(state, state.game), start, isSetUp: true, paused: true });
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
