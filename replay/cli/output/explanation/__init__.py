"""The output of `explain` for a terminal. `document` joins the sections that the other modules format."""
