"""What must hold for any text given as a question. The tests and the fuzzer both check it."""

from stud8 import Stud8Error, View
from stud8.engine.internal import dealt_cards
from stud8.table.questions import read_question, write_question


def check_question(text):
    """It is refused with a message, or it is a legal spot that can be written and read again."""
    try:
        question = read_question(text)
    except Stud8Error:
        return None
    view = question.view
    assert view.actor == view.seat
    assert view == View(
        view.rules,
        view.starting_stacks,
        seat=view.seat,
        cards=dealt_cards(view),
        actions=view.actions,
        community=view.community,
    )
    again = read_question(write_question(question))
    assert (again, again.notes) == (question, ())
    return question
