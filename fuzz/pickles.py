"""Fuzzes unpickling: python fuzz/pickles.py -max_total_time=60

The damage is to the state that stud8 stores. Damaged opcodes are a matter for `pickle` itself.
"""

import pickle
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["stud8"]):
    from stud8 import Action, Hand, Rules, Stud8Error, Table, View, equity, play_hand, rl
    from stud8.bots import action_values

ODD_VALUES = [None, True, -1, 0, 1, 2, 7, 8, 255, 10**15, 2**63, 2**64, 1.5, "", "a", b"", (), {}]


def examples() -> list[object]:
    rules = Rules.named("open-pair", 10, open_fold=True)
    full = play_hand(["call"] * 8, rules=rules, stacks=[9, 20, 30, 40, 99, 99, 99, 99], seed=1)
    table = Table(rules, seed=1)
    for name in "abc":
        table.join(name, 50)
    hand = table.deal()
    while not hand.is_over:
        hand.act(Action.CALL)
    new = table.deal()
    return [rules, full, full.view(1), new, new.view(new.actor), table]


REDUCED = [example.__reduce__() for example in examples()]


def damaged(value: object, data: atheris.FuzzedDataProvider) -> object:
    if not value or data.ConsumeIntInRange(0, 15) == 0:
        return data.PickValueInList(ODD_VALUES)
    if isinstance(value, dict):
        key = data.PickValueInList(list(value))
        return value | {key: damaged(value[key], data)}
    if isinstance(value, bytes | tuple | list):
        i = data.ConsumeIntInRange(0, len(value) - 1)
        if isinstance(value, bytes):
            return value[:i] + data.ConsumeBytes(2)[data.ConsumeIntInRange(0, 2) :] + value[i + 1 :]
        items = [damaged(value[i], data)] * data.PickValueInList([1, 1, 1, 1, 0, 2])
        return (*value[:i], *items, *value[i + 1 :])
    return data.PickValueInList(ODD_VALUES) if data.ConsumeBool() else data.ConsumeInt(1)


def use(restored: object) -> None:
    if isinstance(restored, Table):
        for name in restored.players:
            assert all(str(seen) for seen in restored.look_back(name))
        use(restored.hand or restored.deal())
    elif isinstance(restored, View):
        assert pickle.loads(pickle.dumps(restored)) == restored
        _ = restored.key(), restored.events, str(restored), rl.encode(restored)
        _ = equity(restored, trials=1), action_values(restored, rollouts=1)
    elif isinstance(restored, Hand):
        while not restored.is_over:
            restored.act(restored.legal_actions[-1])
        _ = restored.events, restored.showdown, str(restored), restored.view(0).key()
        assert sum(restored.payoffs) + sum(pot.rake for pot in restored.pots) == 0


def check(raw: bytes) -> None:
    data = atheris.FuzzedDataProvider(raw)
    restore, arguments = data.PickValueInList(REDUCED)
    for _ in range(data.ConsumeIntInRange(1, 4)):
        i = data.ConsumeIntInRange(1, len(arguments) - 1)
        arguments = (*arguments[:i], damaged(arguments[i], data), *arguments[i + 1 :])
    try:
        restored = restore(*arguments)
    except (Stud8Error, TypeError):
        return
    with suppress(Stud8Error):
        use(restored)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
