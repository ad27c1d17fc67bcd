/* What the network sees of a view: 40 to 55 features that are on, out of FEATURES.
 *
 * The table's features are those that every player could name. The others depend on the seat's down
 * cards too, and come apart so that many holdings can be tried in one place.
 *
 * A stored weight belongs to a feature by its number, so a feature never changes and never moves.
 * A new one, of any kind, takes the numbers from FEATURES on, and raises that.
 */
#ifndef STUD8_FEATURES_H
#define STUD8_FEATURES_H

#include "stud8.h"

/* Where each run of features starts. The late ones are off before fifth street. */
enum { HAND_FEATURES = 2125, LATE_TABLE_FEATURES = 3760, LATE_HAND_FEATURES = 4486 };
enum { FEATURES = 6206 };
enum { MOST_FEATURES = 84 }; /* on at once, with room for one more to be written and dropped */

/* No wager, one or more, and then whether the seat has acted, or with no wager its rival. */
enum { PRESSURES = 6 };

/* What a hand is measured against. The rival is the last live raiser, or else the best board. */
typedef struct table_reading {
    int street, rivals, pressure;
    uint64_t shown, up_mask;          /* the seat's own cards that all can see, and everyone's */
    uint64_t rival_board, rival_suit; /* all of a suit that he shows three of, or 0 */
    int rival_door, rival_strength, rival_low_class, rival_shape;
    int own_strength, own_low_class; /* of the seat's board, from fifth street */
    uint32_t rival_high, rival_low; /* of his board, and the best low that two down cards give it */
    uint32_t best_high, best_low;   /* of any rival's board, and the best low that one could make */
    uint32_t rivals_ranks;
    int low_boards;
} table_reading;

/* All that the features can tell of each of some holdings at one table, as lanes_keys.h finds it.
 * A feature that tells more must add to these. */
enum { KEYS_AT_ONCE = 256 };
typedef struct holding_keys {
    uint32_t ranks[KEYS_AT_ONCE]; /* the sets of ranks that are held once and twice */
    uint32_t
        suits[KEYS_AT_ONCE]; /* a flush's ranks, and in the lower half what suit_features see */
} holding_keys;

/* Each writes the numbers of the features that are on, and returns how many. The hand's features
 * see only its ranks and a made flush. */
int table_features(const stud8_view *view, table_reading *table, uint16_t *features);
int hand_features(const table_reading *table, uint64_t mask, uint16_t *features);
int suit_features(const table_reading *table, uint64_t mask, uint16_t *features);

#endif
