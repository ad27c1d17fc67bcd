from stud8.bots.calling import NativeBot

class BuiltinBot(NativeBot): ...

def builtin_bot(name: str) -> BuiltinBot: ...

BUILTIN_BOTS: dict[str, BuiltinBot]
