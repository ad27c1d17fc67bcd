/* Learning from whole ranges, where two players are left on the last two streets.
 *
 * A played hand shows one holding against one other, along one line. A walk keeps that hand's up
 * cards and its betting so far, draws HANDS holdings for each player from his range, and goes
 * through the rest of the betting with all of them. So every action gets a value, with little
 * noise.
 *
 * The caller knows the rules, and so grows the tree. The players are sides 0 and 1, and chips count
 * in big bets.
 */
#ifndef STUD8_WALK_H
#define STUD8_WALK_H

#include "dealing/rng.h"
#include "policy_gradient.h"

/* Hand `i` has the hole cards `i / LAST_CARDS`. Those are drawn from a sample of all the pairs,
 * which stands only roughly for a range that many raises have narrowed. */
enum { HOLES = 32, LAST_CARDS = 4, HANDS = HOLES * LAST_CARDS, MOST_CANDIDATES = 256 };

enum { LATE_ACTIONS = 3 }; /* the big bet is a choice on fourth street alone */

/* A round has at most ROUND decisions, and fewer ways than that to go on to the next. */
enum { ROUND = 20, MOST_NODES = ROUND * ROUND, NO_NODE = -1, NO_SIDE = -1 };

/* Hole cards that a player may have. `reach` is how likely he was to come this far with each.
 * `care` is more for those that he should have played otherwise, so that they are learned too. */
typedef struct {
    int count;
    uint64_t masks[MOST_CANDIDATES];
    float reach[MOST_CANDIDATES], care[MOST_CANDIDATES];
} candidates;

typedef struct {
    uint64_t holes[HOLES], downs[HANDS];
    float reach[HANDS];
    float matchups[HANDS][2]
                  [HANDS]; /* by the rival's hand: whether it can be, and this one's share */
    summed_rows rows[2][PRESSURES][HANDS]; /* on sixth street and on seventh */
    bool is_summed[2][PRESSURES];
} walk_side;

/* Where an action leads. `pot` and `paid` are as if the betting stopped there. */
typedef struct {
    int node, winner; /* who is NO_SIDE unless the other has folded */
    float chance;     /* that the node was grown */
    float pot, paid[2];
} walk_edge;

typedef struct {
    summed_table spot;
    int side, choices, width; /* the width is HOLES or HANDS */
    float stake, paid;
    float weight, reach[2][HANDS], care[2][HANDS];
    walk_edge edges[LATE_ACTIONS];
    float outputs[OUTPUTS][HANDS];

    /* The first of each is for the network's own play, and the second for a rival who adapts.
     * Values are counterfactual: they are times `faced`, the rival's reach. */
    float mixes[2][LATE_ACTIONS][HANDS], values[2][LATE_ACTIONS][HANDS], faced[2][HANDS];
} walk_node;

typedef struct {
    const kernel_table *kernels;
    const network_part *parts;
    rng_stream *stream;
    walk_side sides[2];
    int count;
    walk_node nodes[MOST_NODES];
} walk;

/* A range starts from the cards that aren't `gone`, and is narrowed by each action of its player.
 */
void open_range(candidates *range, uint64_t gone, rng_stream *stream);
void narrow_range(candidates *range, const float (*mixes)[ACTIONS], int action, rng_stream *stream);

/* Draws each side's hands, and empties the tree. */
void deal_hands(walk *w, const candidates ranges[2], const uint64_t boards[2], uint64_t gone);

/* Whether to grow the seventh street that an action leads to. Most of the rare ones are left out.
 */
bool worth_growing(walk *w, walk_node *parent, int action);

/* Adds the node after an action, or the root if `parent` is NULL. The caller sums its table. */
walk_node *add_node(walk *w, walk_node *parent, int action, int side, const stud8_view *view);

/* Where the caller must sum the rows of a node's hands, or NULL if they are known. */
summed_rows *rows_to_sum(walk *w, const walk_node *node);
void play_node(walk *w, walk_node *node);

/* Finds all the values, once the tree is grown. */
void find_values(walk *w, const learning_pace *pace);

/* Adds the first player's value, over his whole range, and the reach by which to divide it. */
void add_root_value(const walk *w, double *value, double *reach);

/* Writes those of a node's samples that are worth learning from, and returns how many. */
int grade_node(walk *w, int number, const learning_pace *pace, sample taken[HANDS]);

#endif
