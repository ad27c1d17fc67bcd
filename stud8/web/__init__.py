"""The card room in a browser: routes and pages, and no poker. It needs the extra `web`."""
