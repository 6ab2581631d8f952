// Games with hidden cards and more seats.

import assert from "node:assert/strict";
import { PHONE, suite } from "./harness.js";

const test = suite("anyply");
const DEAL = 52;

/**
 * Runs in the page. It shortens the pauses, and notes every card that the document ever names, in
 * its text, its attributes or its fields, with the moves that had been made by then.
 */
function spy() {
  const { fetch, setTimeout, MutationObserver, document } = globalThis;
  const notes = (globalThis.notes = { moves: [], named: [], waits: [] });
  globalThis.setTimeout = (work, wait) => {
    notes.waits.push([notes.moves.length, wait]);
    return setTimeout(work, wait / 100);
  };
  globalThis.fetch = (url, options) => {
    if (String(url).endsWith("position")) {
      const { moves } = JSON.parse(options.body);
      if (moves.length > notes.moves.length) notes.moves = moves;
    }
    return fetch(url, options);
  };
  const ranks = { 10: "T", jack: "J", queen: "Q", king: "K", ace: "A" };
  const look = () => {
    const fields = [...document.querySelectorAll("input, textarea")].map(({ value }) => value);
    const text = [document.documentElement.outerHTML, ...fields]
      .join(" ")
      .replace(/rules(-text)?"[^>]*>[^<]*/g, "")
      .replace(/ d="[^"]*"/g, "")
      .replace(/(\w+) of (club|diamond|heart|spade)s/g, (_, rank, suit) =>
        `${ranks[rank] ?? rank}${suit[0]}`.toUpperCase(),
      );
    const cards = new Set(text.match(/\b[2-9TJQKA][CDHS]\b/g));
    notes.named.push({ plies: notes.moves.length, cards: [...cards] });
  };
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(look).observe(document, all);
}

async function startHearts(player, page, passing, players) {
  await page.addInitScript(spy);
  await player.reload();
  const options = { "Pass three cards to the left": passing };
  await player.newGame({ game: "hearts", options, players });
}

/** What has been noted since this was last called. */
function takeNotes(page) {
  return page.evaluate(() => ({ ...globalThis.notes, named: globalThis.notes.named.splice(0) }));
}

function handOf(seat, moves) {
  return moves.slice(0, DEAL).filter((_, ply) => ply % 4 === seat);
}

function openCards(page) {
  return page.getByRole("gridcell", { name: / of (club|diamond|heart|spade)s/ });
}

test(
  "a hand of Hearts on a phone shows no hidden card, and is then open, saved and loaded",
  async (player, page) => {
    await startHearts(player, page, false, ["human", "level1", "level1", "level1"]);
    for (let trick = 0; trick < 13; trick++) {
      assert(await player.turn());
      if (trick === 1) {
        await player.press("Hint");
        await player.status(/Try \w\w$/);
        await player.openFiles();
        await player.press("Close");
        await player.settled(() => player.press("One move back"));
        await player.settled(() => player.press("Go to the end"));
        await page
          .getByRole("gridcell", { name: /taken by/ })
          .nth(3)
          .waitFor();
      }
      const card = page.locator("#grid .target").first();
      const { width, height } = await card.boundingBox();
      assert(Math.min(width, height) >= 36, `a card is ${width} by ${height}`);
      // With such short pauses, a tap on the last card's spot would count as a double tap.
      await page.locator("#status-text").tap();
      await player.settled(() => card.tap());
    }
    await page.locator("#ending").waitFor();

    const { moves, named, waits } = await takeNotes(page);
    const during = named.filter(({ plies }) => plies < 2 * DEAL);
    for (const { plies, cards } of during) {
      const known = [...handOf(0, moves), ...moves.slice(DEAL, plies)];
      const leaked = cards.filter((card) => !known.includes(card));
      assert.deepEqual(leaked, [], `after ${plies} plies`);
    }
    assert(new Set(during.flatMap(({ cards }) => cards)).size > DEAL - 4);
    const long = waits.filter(([plies, wait]) => plies > DEAL && wait >= 1500);
    assert(long.length > 0 && long.every(([plies]) => plies % 4 === 0), String(long));

    const [result, played] = [await page.textContent("#result-detail"), await player.moves()];
    await player.settled(() => page.getByRole("button", { name: "Deal", exact: true }).click());
    assert.equal(await openCards(page).count(), DEAL);
    const saved = await player.download();
    await player.newGame({ game: "tictactoe" });
    await player.load(saved);
    assert.deepEqual(await player.moves(), played);
    assert.equal(await page.textContent("#result"), result);
  },
  PHONE,
);

test("two people pass one screen, and a resignation is saved", async (player, page) => {
  await startHearts(player, page, true, ["human", "human", "level1", "level1"]);
  for (const [seat, name] of ["North", "East"].entries()) {
    await page.getByRole("heading", { name: `Pass to ${name}` }).waitFor();
    await takeNotes(page);
    assert.equal(await page.locator('#grid [aria-label*=" of "]:not([hidden])').count(), 0);
    await player.settled(() => player.press(`I am ${name}`));
    await player.turn();
    for (let passed = 0; passed < 2; passed++) await player.anyMove();
    const { moves, named } = await takeNotes(page);
    const shown = new Set(named.flatMap(({ cards }) => cards));
    assert.deepEqual([...shown].sort(), handOf(seat, moves).sort());
    if (seat === 0) await player.anyMove();
  }

  await player.press("Resign");
  await player.settled(() => page.click("#confirm-resign"));
  assert.equal(await page.textContent("#result"), "East resigned");
  assert.equal(await openCards(page).count(), DEAL - 5);
  const saved = await player.download();
  assert.match(saved, /^forfeit: 1$/m);
  await player.newGame({ game: "tictactoe" });
  await player.load(saved);
  assert.match(await page.textContent("#result"), /^East resigned/);
});

test("eight seats bid in words, and the cups are lifted at the end", async (player, page) => {
  await page.addInitScript(spy);
  await player.reload();
  const players = ["human", ...Array(7).fill("level1")];
  await player.newGame({ game: "liars-dice", options: { Players: 8, Dice: 2 }, players });
  await player.turn();
  const hidden = page.getByRole("gridcell", { name: /hidden die/ });
  assert.equal(await hidden.count(), 14);
  // No bid is higher.
  await player.press("16 sixes");
  await player.status(/Second called the bid a lie/);
  assert.equal(await hidden.count(), 0);
});
