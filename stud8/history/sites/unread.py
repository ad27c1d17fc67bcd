"""The signs of histories that are not read, so that none is passed over in silence."""

_STAKES_OR_DATE = r"(?=.*(?:\d ?/ ?\D{0,4}\d|\d{4}-\d\d-))"

# How a line starts in each format. The last is any site that puts its name before a hand's number.
HEADERS = {
    "GGPoker": r"poker hand #[a-z]*\d",
    "888poker": r"\*+ .{0,20}(?:888|pacific|cassava).{0,20} hand history|#game no ?:",
    "Betfair": r"\*+ betfair poker hand history",
    "partypoker": r"\*+ hand history for game|game #\d+ starts",
    "iPoker": r"game #\d{6}|<.{0,200}(?:sessioncode|gamecode)=",
    "Ongame": r"\*+ history for hand",
    "Absolute Poker or UltimateBet": r"stage #[a-z]?\d{6}",
    "Merge": r"<description type=.{0,100}stakes=|<game id=.{0,100}numholecards=",
    "Microgaming": r"<game hhversion=",
    "the Winning network before 2019": r"game started at: \d",
    "a program that writes Open Hand History": r"\{? ?\"ohh\" ?:",
    "PokerStars in another language": r"(?:\w+ )?pokerstars .{0,30}?(?:#|№|n[°ºr.]+) ?\d{6,} ?:",
    "another site": rf"[\w.]+ (?:poker )?(?:hand|game) #[a-z]*\d{{5,}}{_STAKES_OR_DATE}",
}

# Lines that only a hand has, whatever its site. A summary has lines for the seats too.
PLAY = (
    r"\*\*+ ?(?:[3-7](?:rd|th) street|hole cards|flop|river|show ?down|summary) ?\*\*+"
    r"(?: ?[\[(].*)? ?$|dealt to .+\[.+\] ?$"
)
SEAT = r"seat ?[+#]?\d\d? ?[:-].*(?:\( ?\D{0,4}\d[\d,.']*\D{0,12}\)|[$€£] ?\d)"

# A word that every site prints, as it comes out of a file whose parts differ in their encoding.
GARBLED = "|".join(
    word.encode(written).decode(read)
    for written, read in [
        ("utf-16-le", "ascii"),
        ("utf-16-le", "utf-16-be"),
        ("ascii", "utf-16-le"),
        ("ascii", "utf-16-be"),
    ]
    for word in ("Seat", "eat ", "vari", "aria")
)
