"""The pages for standings, the event file, results sheets, scoring a hand and paper score sheets."""
