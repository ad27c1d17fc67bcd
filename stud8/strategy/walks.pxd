# Grows the tree of csrc/training/walk.h by the rule book, from a spot in a hand that was played.

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libstud8 cimport stud8_view

from stud8.cards.cpu cimport kernel_table, kernels
from stud8.engine cimport loop
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.network cimport network
from stud8.network.network cimport Mix, network_part, network_pass, summed_rows, summed_table
from stud8.rng cimport rng_stream
from stud8.rules cimport pots
from stud8.rules.state cimport (
    FOLD, NOBODY, Outcome, State, card_mask, has, lowest, without_lowest,
)


cdef extern from "training/walk.h" nogil:
    enum:
        HANDS, MOST_CANDIDATES, LATE_ACTIONS, NO_SIDE

    ctypedef struct learning_pace:
        float temperature, rate, exploration, walks, adapting

    ctypedef struct sample:
        network_pass path "pass"
        float slopes[8]

    ctypedef struct candidates:
        int count
        uint64_t *masks

    ctypedef struct walk_side:
        uint64_t *holes
        uint64_t *downs

    ctypedef struct walk_edge:
        int winner
        float pot
        float[2] paid

    ctypedef struct walk_node:
        summed_table spot
        int side, choices, width
        float paid
        walk_edge *edges

    ctypedef struct Walk "walk":
        const kernel_table *kernels
        const network_part *parts
        rng_stream *stream
        walk_side *sides
        int count

    void open_range(candidates *, uint64_t gone, rng_stream *)
    void narrow_range(candidates *, Mix *mixes, int action, rng_stream *)
    void deal_hands(Walk *, const candidates *, const uint64_t *boards, uint64_t gone)
    bint worth_growing(Walk *, walk_node *parent, int action)
    walk_node *add_node(Walk *, walk_node *parent, int action, int side, const stud8_view *)
    summed_rows *rows_to_sum(Walk *, const walk_node *)
    void play_node(Walk *, walk_node *)
    void find_values(Walk *, const learning_pace *)
    void add_root_value(const Walk *, double *value, double *reach)
    int grade_node(Walk *, int number, const learning_pace *, sample *taken)


cdef struct Root:
    Lineup *lineup
    int[2] seats
    int64_t[2] paid


cdef inline int first_late_move(const State *s) noexcept nogil:
    """The first move of a sixth or seventh street that opened with two players, or else the end."""
    cdef int move, street = 0, live = s.setup.players
    for move in range(s.betting.move_count):
        if live == 2 and s.betting.moves[move].street > max(street, 5):
            return move
        street = s.betting.moves[move].street
        live -= s.betting.moves[move].action == FOLD
    return s.betting.move_count


cdef inline int64_t paid_by(const State *s, int seat) noexcept nogil:
    return s.setup.starting_stacks[seat] - s.betting.stacks[seat]


cdef inline void walk_from(
    Walk *walk, const network_part *parts, Lineup *lineup, const State *hand, int move,
    rng_stream *stream,
) noexcept nogil:
    """Grows it from a hand's `first_late_move` on. The folded players' cards stay out."""
    cdef State spot, s
    cdef Root root
    cdef candidates[2] ranges
    cdef Mix[MOST_CANDIDATES] mixes
    cdef uint64_t[2] boards
    cdef uint64_t gone = 0
    cdef int i, side, seat
    walk.kernels, walk.parts, walk.stream = kernels(), parts, stream
    copy_state(&spot, hand)
    replay(&spot, hand.betting.moves, move, NEVER)
    for seat in range(spot.setup.players):
        gone |= spot.cards.boards[seat] if has(spot.betting.live, seat) else spot.cards.held[seat]
    root.lineup = lineup
    root.seats[0] = lowest(spot.betting.live)
    root.seats[1] = lowest(without_lowest(spot.betting.live))
    for side in range(2):
        seat = root.seats[side]
        boards[side] = spot.cards.boards[seat]
        root.paid[side] = paid_by(&spot, seat)
        open_range(&ranges[side], gone, stream)

    copy_state(&s, hand)
    replay(&s, hand.betting.moves, 0, NEVER)
    loop.enter_hand(lineup, &s, 0)
    for i in range(move):
        if has(spot.betting.live, s.betting.actor):
            side = s.betting.actor == root.seats[1]
            view = loop.view_for(lineup, &s, s.betting.actor)
            network.mix(parts, view, ranges[side].masks, ranges[side].count, mixes)
            narrow_range(&ranges[side], mixes, hand.betting.moves[i].action, stream)
        loop.act(&s, hand.betting.moves[i].action)

    deal_hands(walk, ranges, boards, gone)
    grow(walk, &root, &spot, NULL, 0)


@cython.cdivision(True)
cdef inline void grow(
    Walk *walk, const Root *root, const State *s, walk_node *parent, int action
) noexcept nogil:
    cdef State after
    cdef Outcome outcome
    cdef int side = s.betting.actor == root.seats[1]
    cdef double unit = s.setup.rules.big_bet
    loop.enter_hand(root.lineup, s, 0)
    cdef const stud8_view *view = loop.view_for(root.lineup, s, s.betting.actor)
    cdef walk_node *node = add_node(walk, parent, action, side, view)
    node.paid = <float>((paid_by(s, s.betting.actor) - root.paid[side]) / unit)
    network.sum_table(walk.parts, view, &node.spot)
    cdef summed_rows *rows = rows_to_sum(walk, node)
    if rows:
        downs = walk.sides[side].downs if s.betting.street == 7 else walk.sides[side].holes
        network.sum_hands(walk.parts, &node.spot, downs, node.width, rows)
    play_node(walk, node)

    cdef int each, seat
    for action in range(LATE_ACTIONS):
        if not has(node.choices, action):
            continue
        copy_state(&after, s)
        loop.act(&after, action)
        pots.settle(&after, &outcome)
        edge = &node.edges[action]
        edge.winner = 1 - side if action == FOLD else NO_SIDE
        edge.pot = <float>((outcome.won[root.seats[0]] + outcome.won[root.seats[1]]) / unit)
        for each in range(2):
            seat = root.seats[each]
            edge.paid[each] = <float>((outcome.paid[seat] - root.paid[each]) / unit)
        if after.betting.actor == NOBODY:
            continue
        if after.betting.street == s.betting.street or worth_growing(walk, node, action):
            grow(walk, root, &after, node, action)
