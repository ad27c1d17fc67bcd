"""Every limit on input. The table in docs/reference.md is checked against this file."""

MIN_PLAYERS = 2
MAX_PLAYERS = 8
MAX_PLAYER_NAME = 100  # characters, at a Table
HANDS_KEPT = 50  # by a Table, for looking back
MAX_CAP = 8  # bounds a hand's history
MAX_BET = 10**12
MAX_STACK = 10**15  # eight of them are still exact as a float, and so in any reader of JSON
MAX_SEED = 2**64 - 1
MAX_TABLE_SEED = 2**256 - 1  # past MAX_SEED, it is the key of a hash
MAX_HANDS = 2**55  # each hand owns 512 words of a stream of 2**64
MAX_ROLLOUTS = 10**9
MAX_TABLES = 2**20  # of a VectorEnv, at 3 kB each
MAX_BATCH = 2**16  # rows in one call of a BatchBot
MAX_THREADS = 1024
MAX_CARD_TEXT = 1000  # characters
MAX_HISTORY_LINE = 1000  # characters; a longer line of a site's history is passed over
MAX_NAME_TEXT = 500  # characters in a player's name, or in a hand's id or one of its details
MAX_SAVED_HANDS = 10**6  # by simulate --save: about 1 GB of file
MAX_TRIALS = 10**12
MIN_STDERR = 1e-6  # needs fewer than MAX_TRIALS
MAX_EXACT_WORK = 300 * 10**9  # steps of about a nanosecond, so minutes on one core
MAX_RANGE_DRAWS = 500_000  # to deal the ranges together once; Ctrl-C waits for 128 such deals
MAX_RANGE_TEXT = 10_000  # characters
MAX_RANGE_DEPTH = 20  # parentheses within parentheses
ENCODING_SAMPLE = 2**20  # bytes of a history, from which its encoding is told
MAX_DECIMALS = 8  # of an amount in PHH
MAX_HAND_TEXT = 100_000  # characters in one hand of a history
MIN_GAP = 1e-6  # of the pot; about where the floats of the solver give out
MAX_SOLVER_ITERATIONS = 20_000
MAX_ROWS = 20_000_000  # that `rows=True` keeps in memory
MAX_MESSAGE_BYTES = 2**16  # of one line of the bots' protocol
ANSWER_SECONDS = 10  # for an exec: bot, unless STUD8_BOT_TIMEOUT says otherwise


def most_moves(players: int, cap: int) -> int:
    """That a hand can have, by the reckoning of STUD8_MAX_MOVES."""
    return 5 * players + (5 * cap + players) * (players - 1)
