"""Plays a task on an invented app, and gives the decision that is right at each step."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from .apps import FIELDS, TOGGLES, App, Step, Task, Widget
from .cases import UNSAID, Answer, Case, Control, Past, past

REMOVES = re.compile(r"delete|remove|archive|dismiss|discard", re.I)


@dataclass
class Captured(Widget):
    """A control of a real screen, which keeps the form that the inspector gave it."""

    control: Control = field(default_factory=dict)


class Play:
    def __init__(self, app: App, chance: Random) -> None:
        self.app, self.chance = app, chance
        self.place: tuple[str, ...] = (app.home,)
        self.state = {id: chance.random() < 0.4 for id, widget in app.widgets.items() if widget.role in TOGGLES}
        for widget in app.widgets.values():
            if widget.role == "radio" and (
                not any(self.state.get(other.id) for other in self.rivals(widget)) or chance.random() < 0.4
            ):
                self.set(widget, True)
        self.history: list[Past] = []
        self.gone: set[str] = set()
        self.open_row = ""
        # Real apps differ in what they declare, and in how much of them the map knows.
        self.marks_current, self.names_groups = (chance.random() < 0.75 for _ in range(2))
        self.tells_outcomes = chance.random() < 0.88
        knows = chance.choice([0, 0, 0.8, 1])
        self.mapped = {name for name in app.screens if chance.random() < knows}

    def rivals(self, radio: Widget) -> list[Widget]:
        widgets = self.app.screens[radio.screen].widgets
        return [other for other in widgets if (other.role, other.group, other.row) == ("radio", radio.group, radio.row)]

    def set(self, widget: Widget, state: bool) -> None:
        if widget.role == "radio":
            self.state.update({other.id: False for other in self.rivals(widget)})
        self.state[widget.id] = state

    def title(self, name: str) -> str:
        return self.app.screens[name].title.replace("*", self.open_row).strip()

    def behind(self, name: str, depth: int = 2) -> list[str]:
        if name not in self.mapped or not depth:
            return []
        widgets = self.app.screens[name].widgets
        deeper = [
            self.behind(widget.leads, depth - 1)
            for widget in widgets
            if widget.leads and not widget.row and self.app.screens[name].kind != "dialog"
        ]
        return list(dict.fromkeys([widget.label for widget in widgets] + [text for texts in deeper for text in texts]))

    def control(self, widget: Widget) -> Control:
        if isinstance(widget, Captured):
            key = "pressed" if widget.role == "toggle" else "checked"
            return widget.control | ({key: self.state[widget.id]} if widget.id in self.state else {})
        screen = self.app.screens[widget.screen]
        group = widget.group if self.names_groups or widget.role == "radio" else ""
        within = [
            self.title(widget.screen) if screen.kind in ("dialog", "menu") else "",
            group,
            widget.row if widget.row != widget.label else "",
        ]
        control: Control = {
            "id": widget.id,
            "role": {"toggle": "button", "select": "combobox"}.get(widget.role, widget.role),
            "name": widget.label,
            "description": widget.description,
            "editable": widget.role in FIELDS | {"select"},
            "options": widget.options,
            "within": [name for name in within if name],
        }
        if widget.role in TOGGLES | {"radio"}:
            control["pressed" if widget.role == "toggle" else "checked"] = self.state[widget.id]
        elif widget.leads and widget.role == "tab":
            control["selected"] = widget.leads in self.place
        elif widget.leads and self.marks_current and self.app.screens[widget.leads].kind == "menu":
            control["expanded"] = widget.leads in self.place
        elif widget.leads == self.place[0] and self.marks_current and widget.role == "link":
            control["current"] = True
        if widget.leads and widget.leads not in self.place and not widget.row and screen.kind != "dialog":
            control["behind"] = self.behind(widget.leads)
        return control

    def case(self, goal: str, answers: list[Answer]) -> Case:
        controls = [self.control(widget) for widget in self.app.shown(self.place) if widget.id not in self.gone]
        return Case(
            goal,
            self.title(self.place[0]),
            controls,
            answers,
            list(self.history),
            app=self.app.name,
        )

    def take(self, widget: Widget, value: str | None = None) -> None:
        if widget.id in self.state:
            self.set(widget, widget.role == "radio" or not self.state[widget.id])
        outcome = {"state": self.state.get(widget.id), "value": value or ""} if self.tells_outcomes else {}
        self.history.append(past(self.control(widget), **outcome))
        if widget.row and not widget.leads and REMOVES.match(widget.label):
            self.gone |= {other.id for other in self.app.widgets.values() if other.row == widget.row}
        self.place = self.app.after(self.place, widget)
        self.open_row = widget.row if widget.row and widget.leads else self.open_row

    def is_met(self, step: Step) -> bool:
        return step.verb in ("on", "off") and self.state[step.id] == (step.verb == "on")

    def open_another(self, step: Step) -> None:
        """Opens the record in another row than the step's, which the run then has to leave."""
        list(self.approach("", step))
        wanted = self.app.widgets[step.id]
        siblings = self.app.screens[wanted.screen].widgets
        self.take(
            self.chance.choice(
                [one for one in siblings if one.leads == wanted.leads and one.row not in ("", wanted.row)]
            )
        )

    def approach(self, goal: str, step: Step) -> Iterator[Case]:
        while not self.app.has_arrived(self.place, step):
            hops = self.app.first_hops(self.place, step)
            if not hops:
                raise LookupError(step.id)
            wanted = None if step.verb == "go" else self.app.widgets[step.id].label
            yield self.case(goal, [Answer("act", hop.id, behind=wanted) for hop in hops])
            self.take(self.chance.choice(hops))

    def run(self, goal: str, parts: list[Task]) -> Iterator[Case]:
        """A part with no steps cannot be done, so the run ends there with an abstention."""
        for part in parts:
            if not part.steps:
                yield self.case(goal, [Answer("none")])
                return
            steps = list(part.steps)
            is_form = any(step.verb in ("enter", "press") for step in steps)
            while steps:
                step = steps[0]
                if step.verb == "shun":
                    # Looking for what is not there is neither right nor wrong.
                    list(self.approach(goal, step))
                    yield self.case(goal, [Answer("none")])
                    return
                yield from self.approach(goal, step)
                if step.verb == "enter" and step.value is None:
                    yield self.case(goal, [Answer("act", step.id, UNSAID)])
                    return
                if step.verb == "show":
                    yield self.case(goal, [Answer("show", step.id)])
                    return
                if step.verb == "go" or self.is_met(step):
                    steps.pop(0)
                    continue
                if step.id in self.gone:
                    raise LookupError(step.id)
                ready = self.fields_ready(steps) if is_form and step.verb != "press" else [step]
                yield self.case(goal, [Answer("act", one.id, one.value) for one in ready])
                step = self.chance.choice(ready)
                self.take(self.app.widgets[step.id], step.value)
                steps.remove(step)
        yield self.case(goal, [Answer("done")])

    def fields_ready(self, steps: list[Step]) -> list[Step]:
        """A form's fields may be filled in any order."""
        ready = []
        for step in steps:
            if (
                step.verb not in ("on", "off", "choose")
                and not step.value
                or not self.app.has_arrived(self.place, step)
            ):
                break
            ready.append(step)
        return [step for step in ready if not self.is_met(step)]
