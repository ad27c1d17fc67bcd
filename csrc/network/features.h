/* What the network sees of a view: about 40 features that are on, out of FEATURES.
 *
 * The table's features are those that every player could name. The hand's depend on the seat's
 * down cards too, and come apart so that many holdings can be tried in one place. Changing any
 * feature changes the meaning of stored weights, and so needs a new format of strategy file.
 */
#ifndef STUD8_FEATURES_H
#define STUD8_FEATURES_H

#include "stud8.h"

enum { TABLE_FEATURES = 2125, HAND_FEATURES = 1635, SPARE_FEATURES = 49 }; /* spares are never on */
enum { FEATURES = TABLE_FEATURES + HAND_FEATURES + SPARE_FEATURES };
enum { MOST_FEATURES = 72 }; /* on at once, with room for one more to be written and dropped */

/* What a hand is measured against. The rival is the last live raiser, or else the best board. */
typedef struct {
    int street, rivals, pressure;
    uint64_t shown, up_mask; /* the seat's own cards that all can see, and everyone's */
    uint64_t rival_board, rival_suit;
    int rival_door, rival_strength, rival_low_class;
    uint32_t rival_high, rival_low; /* of his board, and the best low that two down cards give it */
    uint32_t best_high, best_low;   /* of any rival's board, and the best low that one could make */
    uint32_t rivals_ranks;
    int low_boards;
} table_reading;

/* Each writes the numbers of the features that are on, and returns how many. */
int table_features(const stud8_view *view, table_reading *table, uint16_t *features);
int hand_features(const table_reading *table, uint64_t mask, uint16_t *features);

#endif
