/* Domineering with an opponent, as src/c_api.rs exports it.
 *
 * A move is the square of a domino's top or left half: 8 * row + column. Use a game from one thread
 * at a time. Only domineering_free accepts NULL. A panic in the rules aborts the program. */

#ifndef DOMINEERING_H
#define DOMINEERING_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Domineering Domineering;

enum { DOMINEERING_NOT_READY = -1, DOMINEERING_NO_MOVE = -2 };

/* A new game, or NULL if the level is not from 1 to 10 or the time for a move is 0. */
Domineering *domineering_new(uint8_t level, uint32_t milliseconds);

/* Stops any search, and frees the game. */
void domineering_free(Domineering *game);

/* Plays a move for either side, which cancels any search. Returns false if it is not legal. */
bool domineering_play(Domineering *game, int32_t square);

/* 0 or 1, or -1 while the game goes on. */
int32_t domineering_winner(const Domineering *game);

/* Waits for the opponent's move, and does not play it. NO_MOVE if the game is over. */
int32_t domineering_choose(Domineering *game);

/* The same for a frame loop: these never wait. poll gives the answer once, and else NOT_READY. */
void domineering_start(Domineering *game);
int32_t domineering_poll(Domineering *game);
void domineering_cancel(Domineering *game);

#ifdef __cplusplus
}
#endif

#endif
