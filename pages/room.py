"""Live room: a class plays from its phones, and the projector sets its play beside the theory."""

from gtrank.content.glossary import term
from gtrank.rooms.settings import RoomView
from gtrank.ui import shell, show
from gtrank.ui.rooms import hosting

TERMS = ("room.mean_matching", "room.points", "room.robots", "room.contest", "welfare", "equilibrium", "optimum")

hosting.view(shell.open_page("room", RoomView))
show.method("\n\n".join(term(key).entry for key in TERMS))
