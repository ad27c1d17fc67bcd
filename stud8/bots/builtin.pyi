from stud8.bots.native_bot import NativeBot

class BuiltinBot(NativeBot): ...

def builtin_bot(name: str) -> BuiltinBot: ...

BUILTIN_BOTS: dict[str, BuiltinBot]
