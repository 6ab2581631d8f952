// Loading and saving positions and games.

import { retag } from "./actions.js";
import * as api from "./api.js";
import { byId, control, counted, dialog, make, onSubmit, setText, sentence } from "./dom.js";
import { isConcealed } from "./game-state.js";
import { childrenOf } from "./game-tree.js";
import { fileName, fromLoaded, renamedIn, toSaved } from "./records.js";
import { isExport, readExport } from "./stored.js";

const CONCEALED = "This game's text has the hidden cards, so it is shown once the game is over.";
const NO_MOVES = "Every move has been taken back, so none is saved.";
const HEAD_BYTES = 100;

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {import("./controller.js").Controller} controller */
export function listenForFiles(controller) {
  /** This game's text, as the dialog was opened with it. */
  let original = "";

  /** @param {() => Promise<unknown>} work */
  async function withErrorNotice(work) {
    setText("files-notice", "");
    await work().catch((error) => setText("files-notice", sentence(error)));
  }

  async function save() {
    const { state } = controller;
    const seated = state.players.map((id) => controller.labelOf(id));
    const saved = await api.save(toSaved(state, seated));
    const isTakenBack = !state.head && childrenOf(state)[0].length > 0;
    const warnings = saved.warnings.map(sentence);
    setText("files-notice", [...warnings, ...(isTakenBack ? [NO_MOVES] : [])].join(" "));
    return { ...saved, name: `${fileName(state)}.${saved.extension}` };
  }

  /** @param {Blob | string} saved */
  async function load(saved) {
    const { state } = controller;
    const loaded = await api.load(state.game, saved);
    const game = fromLoaded(state, loaded);
    const notice = loaded.warnings.map(sentence).join(" ");
    // Editing the tags of this game's text changes this game, whose clocks and players stay.
    const mayBeEdit = typeof saved === "string" && original && loaded.game === state.game;
    const renamed = mayBeEdit && renamedIn(await api.load(state.game, original), loaded);
    const flipped = loaded.game === state.game && state.flipped;
    if (renamed) await controller.act((now) => retag(now, game, renamed), { notice });
    else await controller.begin({ ...game, flipped }, { notice });
    dialog("files").close();
  }

  /** @param {File} file */
  async function openFile(file) {
    if (!isExport(await file.slice(0, HEAD_BYTES).text())) return load(file);
    const games = readExport(await file.text(), controller.games);
    const readable = games.flatMap((stored) => stored ?? []);
    for (const stored of readable) controller.store.restore(stored);
    const left = games.length - readable.length;
    const report = [
      `My games has the ${counted(readable.length, "game")} of this file.`,
      left ? `This program cannot open ${left} more.` : "",
      controller.store.isFull ? "Storage is full, so some last only until the page closes." : "",
    ];
    setText("files-notice", report.filter(Boolean).join(" "));
  }

  async function open() {
    // The game stands still, so that the text stays true.
    controller.suspend(true, "files");
    const isHidden = isConcealed(controller.state);
    control("position-text").value = isHidden ? "" : (controller.position?.position ?? "");
    byId("position-form").hidden = Boolean(controller.position?.general);
    control("game-text").value = original = "";
    try {
      if (isHidden) setText("files-notice", CONCEALED);
      else control("game-text").value = original = (await save()).text;
    } finally {
      dialog("files").showModal();
    }
  }

  async function setUp() {
    await controller.setUp(control("position-text").value);
    dialog("files").close();
  }

  byId("open-files").addEventListener("click", () => withErrorNotice(open));
  byId("close-files").addEventListener("click", () => dialog("files").close());
  byId("files").addEventListener("close", () => controller.suspend(false, "files"));
  byId("download").addEventListener("click", () =>
    withErrorNotice(() => save().then(({ name, text }) => download(name, text))),
  );
  byId("load-text").addEventListener("click", () =>
    withErrorNotice(() => load(control("game-text").value)),
  );
  byId("pick-file").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async () => {
    const [file] = control("file").files ?? [];
    if (file) await withErrorNotice(() => openFile(file));
    control("file").value = "";
  });
  onSubmit("position-form", () => withErrorNotice(setUp));
}
