import assert from "node:assert/strict";
import { BOTH, suite } from "./harness.js";

const test = suite("breakthrough");

test(
  "the tutorial's game is played and explored",
  async (player, page) => {
    assert.match(await page.textContent("#rules"), /How to play Breakthrough.*far row/s);
    await player.click("c2", "d3");
    await player.turn();
    await player.anyMove();
    await player.turn();
    const moves = await player.moves();
    assert.deepEqual([moves[0], moves.length], ["c2d3", 4]);
    await player.press("Explore the search");
    await page
      .getByRole("treeitem", { name: /cut off/ })
      .first()
      .waitFor();
  },
  BOTH,
);
