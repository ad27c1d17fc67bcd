from collections.abc import Mapping

from stud8.bots.native_bot import NativeBot

class BuiltinBot(NativeBot): ...

def builtin_bot(name: str) -> NativeBot: ...

BUILTIN_BOTS: Mapping[str, NativeBot]
