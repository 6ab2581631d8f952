/* Lets the opponent play both sides: the first by the call that waits, the second by polling. */

#include <stdio.h>
#include <time.h>

#include "game.h"

static int32_t poll_each_frame(Domineering *game) {
    const struct timespec frame = {.tv_nsec = 16 * 1000 * 1000};
    int32_t square;
    domineering_start(game);
    while ((square = domineering_poll(game)) == DOMINEERING_NOT_READY) {
        nanosleep(&frame, NULL); /* A real game would draw here. */
    }
    return square;
}

int main(void) {
    Domineering *game = domineering_new(5, 100);
    if (game == NULL) {
        return 1;
    }
    for (int ply = 0; domineering_winner(game) < 0; ply++) {
        int32_t square = ply % 2 == 0 ? domineering_choose(game) : poll_each_frame(game);
        if (!domineering_play(game, square)) {
            return 1;
        }
        printf("%c%d ", 'a' + square % 8, 1 + square / 8);
    }
    printf("\nThe %s side wins\n", domineering_winner(game) == 0 ? "first" : "second");
    domineering_free(game);
    return 0;
}
