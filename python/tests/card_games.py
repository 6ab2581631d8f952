"""Games with secrets as users would write them, and the players that their authors would write.

Such a player is a function of the game and a `random.Random`, and looks only at what its seat knows.
"""

import random
from collections import Counter

import anyply

GUARD, PRIEST, BARON, HANDMAID, PRINCE, KING, COUNTESS, PRINCESS = range(1, 9)
LETTERS = [GUARD] * 5 + [PRIEST, BARON, HANDMAID, PRINCE] * 2 + [KING, COUNTESS, PRINCESS]
SUITS = "CDHS"
RANKS = "9TJQKA"


class MontyHall(anyply.Game):
    players = 1

    def __init__(self):
        self.past = ()

    def turn(self):
        return 0

    def chance(self):
        if len(self.past) in (0, 2):
            doors = [door for door in range(3) if door not in self.past]
            return [(door, 1 / len(doors)) for door in doors]

    def moves(self):
        return [door for door in range(3) if door not in self.past[2:]]

    def apply(self, door):
        self.past += (door,)

    def outcome(self):
        if len(self.past) == 4:
            return anyply.payoffs([int(self.past[0] == self.past[3])])

    def sees(self, move, seat):
        return move if self.past else None


class LoveLetter(anyply.Game):
    """One round. A move is a card, the seat that it is aimed at, and a Guard's guess."""

    def __init__(self, players=2):
        self.players, self.seat = players, 0
        self.deck, self.spare = list(LETTERS), None
        self.hands = [[] for _ in range(players)]
        self.shown = [[] for _ in range(players + 1)]
        self.alive, self.safe = set(range(players)), set()
        # What each seat has learned of another's card.
        self.known = [{} for _ in range(players)]
        # Who gets the next cards. Of two players, three cards are put aside face up.
        self.owed = ["spare", *["table"] * (3 if players == 2 else 0), *range(players), 0]

    def turn(self):
        return self.owed[0] if self.owed and isinstance(self.owed[0], int) else self.seat

    def chance(self):
        if self.owed:
            cards = self.deck or [self.spare]
            return [(card, 1 / len(cards)) for card in cards]

    def moves(self):
        hand = self.hands[self.seat]
        if COUNTESS in hand and (KING in hand or PRINCE in hand):
            return [(COUNTESS, None, None)]
        others, moves = sorted(self.alive - self.safe - {self.seat}), []
        for card in sorted(set(hand)):
            if card == PRINCE:
                moves += [(card, to, None) for to in [*others, self.seat]]
            elif card == GUARD and others:
                moves += [(card, to, guess) for to in others for guess in range(2, 9)]
            elif card in (PRIEST, BARON, KING) and others:
                moves += [(card, to, None) for to in others]
            else:
                moves.append((card, None, None))
        return moves

    def kept(self, card):
        """The mover's other card."""
        first, second = self.hands[self.seat]
        return second if first == card else first

    def sees(self, move, seat):
        if self.owed:
            return move if self.owed[0] in (seat, "table") else None
        card, to, guess = move
        own = self.kept(card)
        if to is None:
            return (move, own) if card == PRINCESS else move
        other = own if to == self.seat else self.hands[to][0]
        if card == GUARD:
            return move, other == guess
        if card == PRINCE or card == PRIEST and seat == self.seat:
            return move, other
        if card in (BARON, KING) and seat in (self.seat, to):
            return move, own, other
        if card == BARON:
            return move, "tie" if own == other else (own < other, min(own, other))
        return move

    def apply(self, move):
        if self.owed:
            to = self.owed.pop(0)
            if self.deck:
                self.deck.remove(move)
            if to == "spare":
                self.spare = move
            else:
                (self.shown[-1] if to == "table" else self.hands[to]).append(move)
            return
        (card, to, guess), me, hands = move, self.seat, self.hands
        self.discard(me, card)
        if card == PRINCESS:
            self.knock_out(me)
        elif card == HANDMAID:
            self.safe.add(me)
        elif to is not None:
            own, other = hands[me][0], hands[to][0]
            if card == GUARD and other == guess or card == PRINCE and other == PRINCESS:
                self.knock_out(to)
            elif card == PRINCE:
                self.discard(to, other)
                self.owed.append(to)
            elif card == PRIEST:
                self.known[me][to] = other
            elif card == BARON and own != other:
                self.knock_out(to if own > other else me)
            elif card == KING:
                hands[me], hands[to] = hands[to], hands[me]
                self.known[me][to], self.known[to][me] = own, other
        if len(self.alive) > 1 and len(self.deck) > len(self.owed):
            self.seat = min(self.alive, key=lambda seat: (seat - me - 1) % self.players)
            self.safe.discard(self.seat)
            self.owed.append(self.seat)

    def discard(self, seat, card):
        self.hands[seat].remove(card)
        self.shown[seat].append(card)
        for known in self.known:
            if known.get(seat) == card:
                del known[seat]

    def knock_out(self, seat):
        self.alive.remove(seat)
        self.discard(seat, self.hands[seat][0])

    def outcome(self):
        if self.owed or len(self.hands[self.seat]) == 2:
            return None
        rank = {seat: (self.hands[seat][0], sum(self.shown[seat])) for seat in self.alive}
        winners = [seat for seat in rank if rank[seat] == max(rank.values())]
        return anyply.payoffs([(seat in winners) / len(winners) for seat in range(self.players)])

    def unseen(self, seat):
        """How many of each card `seat` has not seen."""
        seen = [card for cards in [self.hands[seat], *self.shown] for card in cards]
        return Counter(LETTERS) - Counter(seen)

    def picture_hands(self, seat):
        hands = {
            f"Hand {owner}": hand if owner == seat else [None] * len(hand)
            for owner, hand in enumerate(self.hands)
        }
        return hands | {"Face up": sorted(card for cards in self.shown for card in cards)}


def love_letter_player(game, rng):
    """Uses a card that it knows of, guesses the commonest card, and else keeps the higher."""
    unseen, known = game.unseen(game.seat), game.known[game.seat]

    def worth(move):
        card, to, guess = move
        own = game.kept(card)
        if card == PRINCESS or card == PRINCE and to == game.seat and own == PRINCESS:
            return -100
        if to in known and (card, known[to]) in [(GUARD, guess), (PRINCE, PRINCESS)]:
            return 100
        if card == BARON and to is not None:
            return 50 if own > known.get(to, 4) else -50
        return unseen[guess] / 10 - card - 5 * (to == game.seat)

    return max(game.moves(), key=lambda move: (worth(move), rng.random()))


class Whist(anyply.Game):
    """Two partnerships, six cards each, and spades are trumps. A side gets its lead in tricks."""

    players = 4

    def __init__(self):
        self.deck = [rank + suit for suit in SUITS for rank in RANKS]
        self.hands = [[] for _ in range(4)]
        self.seat, self.trick, self.played, self.tricks = 0, [], [], [0, 0]

    def turn(self):
        return self.seat

    def chance(self):
        return [(card, 1 / len(self.deck)) for card in self.deck]

    def moves(self):
        hand = self.hands[self.seat]
        return [card for card in hand if self.trick and card[1] == self.trick[0][1]] or hand

    def sees(self, card, seat):
        return card if not self.deck or seat == self.seat else None

    def power(self, card):
        led = (self.trick or [card])[0][1]
        return card[1] == "S", card[1] == led, RANKS.index(card[0])

    def apply(self, card):
        seat, self.seat = self.seat, (self.seat + 1) % 4
        if self.deck:
            self.deck.remove(card)
            self.hands[seat] = sorted([*self.hands[seat], card])
            return
        self.hands[seat].remove(card)
        self.trick.append(card)
        self.played.append(card)
        if len(self.trick) == 4:
            self.seat = (self.seat + self.trick.index(max(self.trick, key=self.power))) % 4
            self.tricks[self.seat % 2] += 1
            self.trick = []

    def outcome(self):
        if len(self.played) == 24:
            lead = self.tricks[0] - self.tricks[1]
            return anyply.payoffs([lead, -lead, lead, -lead])

    def picture_hands(self, seat):
        return {"Trick": self.trick, "Hand": self.hands[seat]}

    def picture_counters(self, seat):
        return [("Tricks", side, tricks) for side, tricks in enumerate(self.tricks)]


def whist_player(game, rng):
    """Leads a master card, wins as cheaply as it can unless its partner is ahead, and else plays low."""
    cards, trick = (
        sorted(game.moves(), key=lambda it: (it[1] == "S", RANKS.index(it[0]))),
        game.trick,
    )
    if not trick:
        gone = {*game.played, *game.hands[game.seat]}
        masters = [it for it in cards if {r + it[1] for r in RANKS[RANKS.index(it[0]) :]} <= gone]
        return (masters or cards)[0]
    best = max(trick, key=game.power)
    winning = [card for card in cards if game.power(card) > game.power(best)]
    return (winning if winning and trick[-2:-1] != [best] else cards)[0]


def roll(game, rng):
    """A chance move by its odds, or None where a seat chooses."""
    if rolls := game.chance():
        return rng.choices(*zip(*rolls, strict=True))[0]


def play_out(game, players, seed):
    """The payoffs of one game, with a function of the game and a generator in each seat."""
    deals, rng = random.Random(seed), random.Random(seed + 1)
    while (outcome := game.outcome()) is None:
        move = roll(game, deals)
        game.apply(players[game.turn()](game, rng) if move is None else move)
    return outcome.payoffs


def anyply_player(player):
    """One of anyply's players, such as "engine:time=100", for `play_out`."""
    return lambda game, rng: (
        anyply.analyse(game, player, seed=rng.getrandbits(32), progress=False).best
    )
