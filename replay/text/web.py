"""The command ``serve``, and the web app's layout, first screen and list of games."""

from typing import Final

from replay.text.templates import Catalog, Term, Text

CATALOG: Final[Catalog] = {
    # The command
    "help.command": Text("Run the web app for referees and players."),
    "help.directory": Text("The event's directory, which holds its logs, event.toml and report. It is created if new."),
    "help.host": Text("Listen on this address, such as 0.0.0.0 for the whole network, and print two secret links."),
    "help.port": Text("The port to listen on. 0 chooses a free one."),
    "serving": Text("The app is running at {url}"),
    "referee_link": Text("For referees, who can change the event:"),
    "player_link": Text("For players, who can look, score a hand and submit a log:"),
    "other_addresses": Text("If a phone cannot open its link, try this computer's other addresses: {urls}"),
    "stop_hint": Text("Press Ctrl+C to stop."),
    "not_a_directory": Text("{path} is not a directory."),
    "port_in_use": Text("Port {port} is in use. Stop the program that uses it, or choose another with --port."),
    "port_forbidden": Text("The system does not allow port {port}. Choose another with --port."),
    "unknown_host": Text("{host} is not an address of this computer. Use --host 0.0.0.0 for all of its addresses."),
    # Refused requests
    "foreign_host": Text("This app does not answer to that host name. Use the address that it printed."),
    "cross_site": Text("A request from another site was refused."),
    "link_required": Text("This event is private. Open the link or scan the QR code that the organiser gave you."),
    "referee_only": Text("Only a referee can do this. Open the referees' link first."),
    "not_found": Text("There is no such page."),
    "bad_request": Text("The request is not valid."),
    "internal_error": Text("This is a bug in riichi-replay. The details are in the window where it runs."),
    "error_title": Text("That did not work"),
    "back_home": Text("Go to the first screen"),
    # Layout
    "navigation.add": Term("navigation", "Add logs"),
    "navigation.games": Term("navigation", "Games"),
    "navigation.standings": Term("navigation", "Standings"),
    "navigation.score": Term("navigation", "Score"),
    "navigation.sheet": Term("navigation", "Paper"),
    "navigation.event": Term("navigation", "Event"),
    "language": Text("Language"),
}
