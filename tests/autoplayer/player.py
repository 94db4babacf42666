"""A cautious player, who types lines and knows only the screen: replies, suggestions and the party panel."""

import re

# What it does first, of whatever is suggested. Anything else comes after, in the screen's order.
EAGER = ("/pc new", "/bind", "/light", "/milestone", "/loot", "/cure", "/sell")
NEVER = ("/town", "/steal", "/round", "/attack", "/question", "/build", "/listen", "/pc guided")
MEDDLING = ("/drink", "/pull", "/touch", "/open")
PATIENCE = 3  # times that it will type one line in one place before trying something else
RECRUITS = 3


class Stuck(Exception):
    """The screen offers nothing that leads anywhere."""


class Cautious:
    def __init__(self, notebook):
        self.notebook = notebook
        self.last = ""
        self.tried = {}

    def type(self, line):
        reply = self.notebook.run(line)
        if reply.error:
            raise Stuck(f"{line} was refused: {reply.error}")
        self.last = reply.text
        return reply

    @property
    def party(self):
        return [m for m in self.notebook.run("/party").data["members"] if m["status"] != "dead"]

    def play_a_line(self):
        return self.type(self.next_line())

    def next_line(self):
        offered = {suggestion.line: suggestion.label for suggestion in self.notebook.suggestions()}
        if not offered:
            raise Stuck("Nothing is suggested.")
        if all(line.startswith("/choose") for line in offered):
            return "/choose 1"
        if re.search(r"^A milestone: ", self.last, re.MULTILINE) and "/choose 1" in offered:
            return "/choose 1"
        lines = [line for line in offered if not line.startswith(("/choose", *NEVER)) and line[-1] != " "]
        if any(line.startswith(("/auto", "/parley", "/flee")) for line in lines):
            return self._face_them(lines, offered)
        return self._get_on(lines or [line for line in offered if line[-1] != " "], offered)

    def _face_them(self, lines, labels):
        """Talks if it can, fights while it is in fair shape, and otherwise runs."""
        party = self.party
        battered = 2 * sum(m["hp"] for m in party) < sum(m["max_hp"] for m in party)
        if "/auto" in lines:
            wanted = ["/flee"] * battered + ["/cast", "/auto"]
        elif labels.get("/flee") == "keep running":
            wanted = ["/flee --drop food", "/flee"]
        else:
            wanted = ["/parley pay"] * battered + ["/parley"] + ["/flee"] * battered + ["/go", "/fight"]
        return next((line for start in wanted for line in lines if line.startswith(start)), lines[0])

    def _get_on(self, lines, labels):
        place = re.sub(r", turn \d+", "", self.notebook.status())
        if "floor" not in place.casefold() and len(self.party) < RECRUITS:
            return "/pc new"
        lines.sort(key=lambda line: not line.startswith(EAGER))
        frail = any(2 * m["hp"] <= m["max_hp"] for m in self.party)
        fresh = [
            line
            for line in lines
            if self.tried.get((place, line), 0) < PATIENCE * (10 if line.startswith("/go") else 1)
            and not (frail and line.startswith(MEDDLING))
        ]
        line = (fresh or lines)[0]
        if line.startswith(("/delve", "/leave")):
            self.tried.clear()
        self.tried[place, line] = self.tried.get((place, line), 0) + 1
        return line
