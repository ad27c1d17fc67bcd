/* The values of a walk, and the slopes that they give.
 *
 * Self-play alone mends only the faults that the network itself can see and punish. So the rival
 * adapts: at this one spot, he leans towards whatever pays against the network's play, and the
 * network learns from its values against that. This is a soft form of training against a best
 * response (Johanson and others, 2012), and it also damps the circling of plain gradients.
 */
#include "walk.h"

#include <math.h>
#include <string.h>

#include "network/odds.h"

enum { OWN, ADAPTED };

#define TREMBLE 0.001f     /* added to the adapted rival's probabilities */
#define WHIM 0.01f         /* added before he adapts, so that he can find an unused play */
#define SIXTH_STREET 0.35f /* of his adapting, where the luck of his last cards misleads him */
#define DOUBT 0.002f       /* added to the reach by which he divides a value */
#define CARE 0.15f         /* the least that an action leaves of a hand's weight in learning */
#define ATTENTION 0.25f    /* to an action that is never played */
#define WARMTH 2.0f        /* of the temperature: late play is harder to beat if it mixes more */
#define WEIGHT 3.0f        /* of the walks, against the hands that they stand in for */
#define RAISE_WEIGHT 1.5f  /* for each raise along a line, since those lines are rare */
#define LEAST_CHANCE 0.1f  /* of growing a seventh street */

/* A rival's hands as each of a side's meets them. */
typedef struct {
    float faced[HANDS], shares[HANDS];
} opposition;

static void face(const walk *w, int side, const float reach[HANDS], opposition *rival) {
    const float *matchups = (const float *)w->sides[side].matchups;
    w->kernels->weigh_rows(matchups, reach, HANDS, 2 * HANDS, (float *)rival);
}

static float sum_of(const float *numbers, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += numbers[i];
    return sum;
}

bool worth_growing(walk *w, walk_node *parent, int action) {
    float reach = 0;
    for (int i = 0; i < HANDS; i++)
        reach += parent->reach[parent->side][i] * parent->mixes[OWN][action][i];
    reach *= sum_of(parent->reach[!parent->side], HANDS);
    parent->edges[action].chance = lesser(1, LEAST_CHANCE + 2 * sqrtf(reach));
    return rng_fraction(rng_next(w->stream)) < parent->edges[action].chance;
}

walk_node *add_node(walk *w, walk_node *parent, int action, int side, const stud8_view *view) {
    walk_node *node = &w->nodes[w->count];
    node->side = side, node->choices = choices_of(view);
    node->width = view->street == 7 ? HANDS : HOLES;
    node->stake = 1 + (float)view->pot / (float)view->big_bet;
    for (int a = 0; a < LATE_ACTIONS; a++)
        node->edges[a].node = NO_NODE, node->edges[a].chance = 1;
    if (parent) {
        walk_edge *edge = &parent->edges[action];
        edge->node = w->count;
        node->weight = parent->weight / edge->chance;
        node->weight *= action == STUD8_RAISE && view->wagers > 1 ? RAISE_WEIGHT : 1;
        memcpy(node->reach, parent->reach, sizeof node->reach);
        memcpy(node->care, parent->care, sizeof node->care);
        for (int i = 0; i < HANDS; i++) {
            float played = parent->mixes[OWN][action][i];
            node->reach[parent->side][i] *= played;
            node->care[parent->side][i] *= played + CARE * (1 - played);
        }
    } else {
        node->weight = WEIGHT / HANDS;
        for (int each = 0; each < 2; each++)
            for (int i = 0; i < HANDS; i++)
                node->reach[each][i] = w->sides[each].reach[i], node->care[each][i] = 1;
    }
    w->count++;
    return node;
}

static summed_rows *rows_of(walk *w, const walk_node *node) {
    return w->sides[node->side].rows[node->width == HANDS][node->spot.table.pressure];
}

summed_rows *rows_to_sum(walk *w, const walk_node *node) {
    bool *is_summed =
        &w->sides[node->side].is_summed[node->width == HANDS][node->spot.table.pressure];
    summed_rows *rows = *is_summed ? NULL : rows_of(w, node);
    *is_summed = true;
    return rows;
}

static void run_hand(const walk *w, const summed_table *spot, const summed_rows *hand,
                     network_pass *pass) {
    for (int i = 0; i < WIDE; i++)
        pass->wide[i] = (int16_t)(spot->rows.sums[i] + hand->sums[i]);
    w->kernels->run_layers(&w->parts[spot->part].stacks[spot->stack], pass);
}

void play_node(walk *w, walk_node *node) {
    const summed_rows *hands = rows_of(w, node);
    _Alignas(64) network_pass pass;
    for (int n = 0, copies = HANDS / node->width; n < node->width; n++) {
        float mix[ACTIONS];
        run_hand(w, &node->spot, &hands[n], &pass);
        write_mix(&pass, node->choices, mix);
        for (int k = 0; k < OUTPUTS; k++)
            node->outputs[k][n] = (float)pass.outputs[k] * PER_OUTPUT;
        for (int a = 0; a < LATE_ACTIONS; a++)
            for (int i = n * copies; i < (n + 1) * copies; i++)
                node->mixes[OWN][a][i] = mix[a];
    }
}

static void add_node_values(walk *w, walk_node *node, int side, int play, const float *reach,
                            const opposition *rival, float scale, float *values);

/* A seventh street that wasn't grown is checked down. One that was makes up for those. */
static void add_edge_values(walk *w, const walk_edge *edge, int side, int play, const float *reach,
                            const opposition *rival, float scale, float *values) {
    float grown = edge->node == NO_NODE ? 0 : 1 / edge->chance, stopped = scale * (1 - grown);
    float sure = stopped * ((edge->winner == side ? edge->pot : 0) - edge->paid[side]);
    float shared = edge->winner == NO_SIDE ? stopped * edge->pot : 0;
    for (int i = 0; i < HANDS; i++)
        values[i] += sure * rival->faced[i] + shared * rival->shares[i];
    if (edge->node != NO_NODE)
        add_node_values(w, &w->nodes[edge->node], side, play, reach, rival, scale * grown, values);
}

/* Adds `scale` times a side's values, when the rival has that `play`, and `reach` by his hand. */
static void add_node_values(walk *w, walk_node *node, int side, int play, const float *reach,
                            const opposition *rival, float scale, float *values) {
    if (node->side == side)
        memcpy(node->faced[play], rival->faced, sizeof rival->faced);
    for (int a = 0; a < LATE_ACTIONS; a++) {
        if (!(node->choices >> a & 1))
            continue;
        if (node->side == side) {
            float *found = memset(node->values[play][a], 0, sizeof node->values[play][a]);
            add_edge_values(w, &node->edges[a], side, play, reach, rival, 1, found);
            for (int i = 0; i < HANDS; i++)
                values[i] += scale * node->mixes[OWN][a][i] * found[i];
        } else {
            float after[HANDS];
            opposition left;
            for (int j = 0; j < HANDS; j++)
                after[j] = reach[j] * node->mixes[play][a][j];
            face(w, side, after, &left);
            add_edge_values(w, &node->edges[a], side, play, after, &left, scale, values);
        }
    }
}

/* On sixth street, gives each pair of hole cards the sum over its last cards. */
static void gather(const walk_node *node, float numbers[HANDS]) {
    for (int n = 0; n < HOLES && node->width == HOLES; n++)
        numbers[n] = sum_of(numbers + n * LAST_CARDS, LAST_CARDS);
}

/* Values the actions of both sides, from each node on. */
static void evaluate(walk *w, int play) {
    for (int side = 0; side < 2; side++) {
        const float *reach = w->sides[!side].reach;
        float values[HANDS] = {0};
        opposition rival;
        face(w, side, reach, &rival);
        add_node_values(w, w->nodes, side, play, reach, &rival, 1, values);
    }
    for (walk_node *node = w->nodes; node < w->nodes + w->count; node++) {
        gather(node, node->faced[play]);
        for (int a = 0; a < LATE_ACTIONS; a++)
            if (node->choices >> a & 1) {
                gather(node, node->values[play][a]);
                for (int n = 0; n < node->width; n++)
                    node->values[play][a][n] += node->paid * node->faced[play][n];
            }
    }
}

/* Multiplies the odds of each action by about exp(value * eagerness). */
static void adapt(walk_node *node, const learning_pace *pace) {
    float best[HANDS], odds[LATE_ACTIONS][HANDS] = {{0}}, totals[HANDS] = {0};
    float eagerness = pace->adapting * (node->width == HANDS ? 1 : SIXTH_STREET);
    int copies = HANDS / node->width;
    memcpy(best, node->values[OWN][STUD8_CALL], sizeof best);
    for (int a = 0; a < LATE_ACTIONS; a++)
        for (int n = 0; n < node->width && node->choices >> a & 1; n++)
            best[n] = greater(best[n], node->values[OWN][a][n]);
    for (int a = 0; a < LATE_ACTIONS; a++) {
        if (!(node->choices >> a & 1))
            continue;
        for (int n = 0; n < node->width; n++) {
            float loss = (best[n] - node->values[OWN][a][n]) / (node->faced[OWN][n] + DOUBT);
            float root = 8 / (8 + eagerness * loss);
            root *= root, root *= root;
            odds[a][n] = root * root;
        }
        for (int i = HANDS - 1; i > 0 && copies > 1; i--)
            odds[a][i] = odds[a][i / LAST_CARDS];
        for (int i = 0; i < HANDS; i++)
            totals[i] += odds[a][i] *= node->mixes[OWN][a][i] + WHIM;
    }
    for (int a = 0; a < LATE_ACTIONS; a++)
        for (int i = 0; i < HANDS; i++)
            node->mixes[ADAPTED][a][i] = odds[a][i] / totals[i] + TREMBLE;
}

void find_values(walk *w, const learning_pace *pace) {
    evaluate(w, OWN);
    for (int number = 0; number < w->count; number++)
        adapt(&w->nodes[number], pace);
    evaluate(w, ADAPTED);
}

void add_root_value(const walk *w, double *value, double *reach) {
    const walk_node *root = w->nodes;
    for (int n = 0, copies = HANDS / root->width; n < root->width; n++) {
        float own = root->reach[root->side][n * copies];
        *reach += own * root->faced[OWN][n];
        for (int a = 0; a < LATE_ACTIONS; a++)
            if (root->choices >> a & 1)
                *value += own * root->mixes[OWN][a][n * copies] * root->values[OWN][a][n];
    }
}

/* As in policy_gradient.c, but that every action has a value of its own finding. */
static void find_slopes(const walk_node *node, const learning_pace *pace,
                        float slopes[OUTPUTS][HANDS]) {
    float best[HANDS], weights[HANDS], attention[LATE_ACTIONS][HANDS], gains[LATE_ACTIONS][HANDS];
    float totals[HANDS] = {0}, means[HANDS] = {0}, drifts[HANDS] = {0};
    int width = node->width, copies = HANDS / width;
    float scale = 1 / sqrtf(node->stake);
    memcpy(best, node->outputs[STUD8_CALL], sizeof best);
    for (int a = 0; a < LATE_ACTIONS; a++)
        for (int n = 0; n < width && node->choices >> a & 1; n++)
            best[n] = greater(best[n], node->outputs[a][n]);
    for (int n = 0; n < width; n++)
        weights[n] = node->weight / pace->walks * node->care[node->side][n * copies];

    for (int a = 0; a < LATE_ACTIONS; a++) {
        if (!(node->choices >> a & 1))
            continue;
        for (int n = 0; n < width; n++)
            attention[a][n] = node->mixes[OWN][a][n * copies];
        for (int n = 0; n < width && a != STUD8_FOLD; n++) {
            float said = node->outputs[SHARED_VALUE][n] + node->outputs[ACTIONS + a][n];
            float error = node->values[OWN][a][n] / node->stake - said * node->faced[OWN][n];
            slopes[ACTIONS + a][n] = weights[n] * (attention[a][n] + CARE) * error;
            slopes[SHARED_VALUE][n] += slopes[ACTIONS + a][n];
        }
        for (int n = 0; n < width; n++) {
            float gap = (best[n] - node->outputs[a][n]) * NATS_PER_LOGIT;
            gains[a][n] = node->values[ADAPTED][a][n] +
                          WARMTH * pace->temperature * gap * node->faced[ADAPTED][n];
            totals[n] += attention[a][n] += ATTENTION * nearness(gap);
            means[n] += attention[a][n] * gains[a][n];
            drifts[n] += CENTRING * node->outputs[a][n] * node->faced[ADAPTED][n];
        }
    }
    for (int a = 0; a < LATE_ACTIONS; a++)
        for (int n = 0; n < width && node->choices >> a & 1; n++)
            slopes[a][n] = scale * weights[n] *
                           (attention[a][n] * (gains[a][n] - means[n] / totals[n]) - drifts[n]);
}

int grade_node(walk *w, int number, const learning_pace *pace, sample taken[HANDS]) {
    const walk_node *node = &w->nodes[number];
    const summed_rows *table = &node->spot.rows, *hands = rows_of(w, node);
    float slopes[OUTPUTS][HANDS] = {{0}};
    int count = 0;
    find_slopes(node, pace, slopes);
    for (int n = 0; n < node->width; n++) {
        for (int k = 0; k < OUTPUTS; k++)
            taken[count].slopes[k] = slopes[k][n];
        if (!worth_learning(taken[count].slopes, (float)rng_fraction(rng_next(w->stream))))
            continue;
        network_pass *pass = &taken[count++].pass;
        run_hand(w, &node->spot, &hands[n], pass);
        memcpy(pass->features, table->features, sizeof table->features);
        memcpy(pass->features + table->count, hands[n].features, hands[n].count * sizeof(uint16_t));
        pass->part = node->spot.part, pass->stack = node->spot.stack;
        pass->feature_count = table->count + hands[n].count;
    }
    return count;
}
