// Tells the style sheets what room the board and its buttons need.

import { byId } from "./dom.js";

/** A board this much wider than it is high takes the room of the third column. */
const WIDE_SHAPE = 1.25;

/** The last game that needed several rows of buttons. It keeps them, so that its board stays one size. */
let crowdedGame = "";

/**
 * Call after the board and its offers are shown.
 * @param {Position} position
 */
export function fitBoard({ game }) {
  if (byId("other-moves").classList.contains("many")) crowdedGame = game;
  const shape = Number(byId("board").style.getPropertyValue("--shape"));
  byId("play").classList.toggle("wide", shape > WIDE_SHAPE);
  byId("play").classList.toggle("crowded", game === crowdedGame);
}
