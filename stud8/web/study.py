"""The routes of Study. The guard keeps all of them for the host."""

from starlette.routing import BaseRoute

from stud8.web.house import House


def routes(house: House) -> list[BaseRoute]:
    return []
