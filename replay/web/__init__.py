"""The web app of ``riichi-replay serve``: routes and templates over the public API."""
