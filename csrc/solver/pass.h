/* One pass of the solver over one part of a betting tree: the value of each of the hero's hands
 * against the rival's whole range.
 *
 *   spread     carries the rival's reach, the chance that he holds a hand and plays it this way,
 *              from the part's first node down to its ends.
 *   show_down  turns the reach at each end into what each of the hero's hands wins there.
 *   gather     carries those values back up, through the hero's decisions.
 *
 * The two walks put hands side by side in a vector, and the showdown puts ends side by side.
 * stud8/solver/ lays out every array. Each list of hands is padded to whole chunks, with at least
 * one hand that has no reach. Winnings are aligned to 64 bytes.
 */
#ifndef STUD8_SOLVER_PASS_H
#define STUD8_SOLVER_PASS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WIDTH = 8,       /* the lanes of a vector of floats */
    CHUNK = 64,      /* the hands that walk the tree together */
    MAX_ACTIONS = 3, /* the big streets have no RAISE_BIG */
    MAX_BLOCKS = 5,  /* vectors of ends in a part; a round at the highest cap needs four */
    MAX_CARDS = 46,  /* those not face up, and a blank for each player who has only two down */
    TALLIES = MAX_CARDS * (MAX_CARDS + 1) / 2
};

/* At a CUT the tree goes on in another part. */
typedef enum { HERO_ACTS, RIVAL_ACTS, FOLDED, SHOWDOWN, CUT } node_kind;

/* The ends that one decision of the rival's leads to share a lane, as only their sum is needed. */
typedef struct {
    int32_t kind;
    int32_t first, count; /* a decision's children. At an end, count is 1 if it reports its lane */
    int32_t place;        /* a decision's first row, an end's lane, or a cut's number */
    float sure;           /* what the hero nets at an end, if he wins no showdown */
} node;

/* A pot has two halves. One goes to the best high, and the other to the best low or, without a
 * low, to the best high again. Such a tie differs from a tie of lows only in its odd chips. */
enum { HALVES = 2 };
enum { LOSE, TIE, WIN, TIE_WITHOUT_LOW, RESULTS };
typedef float prizes[HALVES][RESULTS][WIDTH];

/* A hand, with WIDTH times the number of the tally of each of its cards and pairs of cards. */
typedef struct {
    uint16_t cards[3], pairs[3], hand;
} entry;

/* The hero's hands of one strength. The others count the rival's that are weaker and no better. */
typedef struct {
    int32_t end, weaker, no_better, tie;
} group;

/* Both players' hands, from the weakest to the strongest for one half of the pot. */
typedef struct {
    const entry *hero, *rival;
    const group *groups;
    int group_count;
} ranking;

/* The rival's hand with the same three cards as one of the hero's, and how the hero's compares. */
typedef struct {
    uint16_t hand, results[HALVES];
} twin;

/* A player's tables have a row for each action at each decision: [chunk][row][CHUNK]. */
typedef struct {
    int hands, chunks, rows;
    const float *weights;
    float *regrets;        /* in proportion to the mix that he plays now, where positive */
    float *totals;         /* in proportion to his average mix, which is the solution */
    const float *unlocked; /* 0 where the regrets are a fixed mix, else 1. NULL if all would be 1 */
} player;

typedef struct pass {
    const node *nodes;
    int blocks;
    const prizes *prizes; /* for each block of lanes */
    player hero, rival;
    ranking rankings[HALVES]; /* hands are numbered in the order of the first */
    const twin *twins;
    const float *shares; /* of each tally, what a merged hand blocks. NULL if hands aren't merged */
    int tallies;         /* in use */
    float *arrivals;     /* [block][reach at a showdown, sure chips][rival's hand][WIDTH] */
    float *winnings;     /* [block][hero's hand][WIDTH] */
    void *doubles;       /* room for a block of winnings, for a precise showdown */
    float *cut_reach;    /* [cut][rival's hand] */
} pass;

static inline size_t padded(const player *who) { return (size_t)who->chunks * CHUNK; }

static inline float *arrivals_at(const pass *p, int block, size_t hand) {
    return p->arrivals + (2 * (size_t)block * padded(&p->rival) + hand) * WIDTH;
}

static inline float *sure_chips_at(const pass *p, int block, size_t hand) {
    return arrivals_at(p, block, padded(&p->rival) + hand);
}

static inline float *winnings_at(const pass *p, int block, size_t hand) {
    return p->winnings + ((size_t)block * padded(&p->hero) + hand) * WIDTH;
}

/* LEARN takes a step of discounted regret matching, against the rival's present mix. The other two
 * face his average mix: to FOLLOW is to play one's own, and to RESPOND is to play the best. */
typedef enum { LEARN, FOLLOW, RESPOND } pass_mode;

typedef struct step {
    pass_mode mode;
    float discount; /* of the regrets so far */
    float weight;   /* of this step, in the average */
    float tremble;  /* reach added in the average, so that it also learns lines that it avoids */
    float slip;     /* of his weight, what the rival takes down a line that he never means to */
} step;

/* A showdown in doubles. Card removal subtracts, so floats lose a rival's range that is nearly
 * all blocked. */
void show_down_precisely(const pass *p);

#endif
