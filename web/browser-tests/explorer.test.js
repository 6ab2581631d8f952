import assert from "node:assert/strict";
import { BOTH, PHONE, suite } from "./harness.js";

const test = suite("anyply");

test(
  "the explorer counts each method, and says why a branch was cut",
  async (player, page) => {
    await player.start("tictactoe");
    await player.press("Explore the search");
    await page.getByRole("button", { name: /Minimax 585 nodes/ }).waitFor();
    const counts = (await page.locator("#methods b").allTextContents()).map((text) =>
      parseInt(text),
    );
    assert(
      counts[0] > counts[1] && counts[1] >= counts[2] && counts[2] >= counts[3],
      String(counts),
    );
    await page
      .getByRole("treeitem", { name: /cut off/ })
      .first()
      .locator(".chip")
      .first()
      .click();
    assert.match(
      await page.textContent("#node-why"),
      /^Cut off\. With .., O holds X to .* or less\. X can already get .*no need to search/,
    );
    assert.match(await page.textContent("#node-facts"), /α .*, β /);
    await page.locator("#node-board img[alt*='x']").waitFor();
    const title = await page.textContent("#node-title");
    await page.keyboard.press("ArrowLeft");
    assert.notEqual(await page.textContent("#node-title"), title);
    await page.getByRole("button", { name: /^Minimax/ }).click();
    await page.getByRole("button", { name: /^Minimax/, pressed: true }).waitFor();
    assert.equal(await page.locator("#tree .cut").count(), 0);

    await player.press("Play");
    await player.start("pig");
    await player.press("Explore the search");
    await page.getByRole("button", { name: /Star1/ }).waitFor();
    await page.getByRole("button", { name: /^Expectiminimax/ }).click();
    await page.getByRole("button", { name: /^Expectiminimax/, pressed: true }).waitFor();
    await page.locator(".chip:has(.chance)").first().click();
    const why = (await page.textContent("#node-why")).replaceAll("−", "-");
    const terms = [...why.matchAll(/1\/6 × \((.*?)\)/g)].map((term) => Number(term[1]) / 6);
    assert.equal(terms.length, 6, why);
    assert(Math.abs(terms.reduce((a, b) => a + b) - parseFloat(why.split("= ")[1])) < 0.011, why);
  },
  BOTH,
);

test("the explorer shows Monte Carlo search, with visits, values and priors", async (player, page) => {
  await player.start("connect4", "human");
  await player.type("4");
  await player.press("Explore the search");
  await page.selectOption("#playouts", "50");
  await page.getByRole("button", { name: /^Monte Carlo 50 playouts/ }).click();
  await page.locator(".sampled").waitFor();
  const labels = await page
    .locator("#tree > li > ul > li")
    .evaluateAll((all) => all.map((item) => item.ariaLabel));
  const visits = labels.map((label) => Number(label.match(/(\d+) visits?, prior/)[1]));
  assert.deepEqual([visits.length, visits.reduce((a, b) => a + b)], [7, 50]);
  await page.locator("#tree > li > ul > li > .chip").first().click();
  assert.match(
    await page.textContent("#node-why"),
    /playouts of the 50 .*for Yellow.*left the tree here.*Yellow rated.*Red prefers.*for Yellow/,
  );
});

test("a wide game with no evaluator has a tree before the other methods are counted", async (player, page) => {
  await player.start("hex", "human");
  const held = [];
  await page.route("**/explore", (route) =>
    route.request().postDataJSON().part === "counts" ? held.push(route) : route.continue(),
  );
  await player.press("Explore the search");
  await page.getByRole("treeitem").first().waitFor();
  assert.equal(await page.inputValue("#depth"), "1");
  await page.getByRole("button", { name: /^Monte Carlo/, pressed: true }).waitFor();
  await page.getByRole("button", { name: /^Minimax … counting/ }).waitFor();
});

test(
  "on a phone, the explanation is in view when a node is tapped",
  async (player, page) => {
    await player.start("tictactoe");
    await player.press("Explore the search");
    for (const chip of [page.locator(".chip").nth(1), page.locator(".chip").last()]) {
      await chip.tap();
      const { y, height } = await page.locator("#node-why").boundingBox();
      assert(y > 0 && y + height <= PHONE.viewport.height, `${y} + ${height}`);
    }
  },
  PHONE,
);
