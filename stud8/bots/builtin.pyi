from stud8.engine.players import NativeBot

class BuiltinBot(NativeBot): ...

def builtin_bot(name: str) -> BuiltinBot: ...

BUILTIN_BOTS: dict[str, BuiltinBot]
