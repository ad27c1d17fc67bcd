"""Every limit on what a browser sends. The table in docs/web.md is checked against this file."""

MAX_MESSAGE = 2**17  # bytes in one message on a socket, which has room for a hand's history
MAX_UPLOAD = 2**26  # bytes in the body of one request
MAX_CONNECTIONS = 256  # of any kind, with a token or without
MAX_SOCKETS = 16  # open at once under one token
BURST = 100  # requests and messages at once under one token
RATE = 20  # and for each second after that
MAX_GUESTS = 7  # invitations at once
MAX_NAME = 20  # characters in the name of a person
