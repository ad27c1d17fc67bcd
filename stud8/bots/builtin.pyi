from stud8.policy.native_bot import NativeBot

class BuiltinBot(NativeBot): ...

CALL: BuiltinBot
RAISE: BuiltinBot
RANDOM: BuiltinBot
TIGHT: BuiltinBot
SHARK: BuiltinBot
