"""Reads the invented apps (data/apps/README.md). Run on files, it reports every line that is wrong."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

TOGGLES = {"switch", "checkbox", "toggle"}
FIELDS = {"textbox", "searchbox", "spinbutton", "slider"}
ROLES = TOGGLES | FIELDS | {"link", "button", "tab", "menuitem", "option", "treeitem", "radio", "select"}
CONTROL = re.compile(r"(\w+) (\w+) (.+?)(?: = (.+?))?(?: ~ (.+?))?(?: > (\w+))?")
STEP = re.compile(r"([?@!]?)(\w+(?:\.\d+)?)(?:([+-])|=(.+))?")


@dataclass
class Widget:
    id: str
    role: str
    label: str
    screen: str
    group: str
    row: str
    options: list[str]
    description: str
    leads: str | None


@dataclass
class Screen:
    kind: str
    title: str
    widgets: list[Widget] = field(default_factory=list)


@dataclass
class Step:
    verb: str  # press, on, off, enter, choose, go, show or shun
    id: str
    value: str | None = None

    @property
    def ends_the_run(self) -> bool:
        return self.verb in ("show", "shun") or self.verb == "enter" and self.value is None


@dataclass
class Task:
    request: str
    steps: list[Step]


@dataclass
class App:
    name: str
    screens: dict[str, Screen] = field(default_factory=dict)
    widgets: dict[str, Widget] = field(default_factory=dict)
    tasks: list[Task] = field(default_factory=list)

    @property
    def home(self) -> str:
        return next(name for name, screen in self.screens.items() if screen.kind == "screen")

    def shown(self, place: tuple[str, ...]) -> list[Widget]:
        """A place is a page or a dialog, then the menus that are open on it."""
        has_nav = self.screens[place[0]].kind == "screen" and "nav" in self.screens
        return [widget for name in ("nav",) * has_nav + place for widget in self.screens[name].widgets]

    def after(self, place: tuple[str, ...], widget: Widget) -> tuple[str, ...]:
        if widget.leads is None:
            return place
        if self.screens[widget.leads].kind != "menu":
            return (widget.leads,)
        depth = place.index(widget.screen) + 1 if widget.screen in place else 1
        return (*place[:depth], widget.leads)

    def has_arrived(self, place: tuple[str, ...], step: Step) -> bool:
        return step.id in place if step.verb == "go" else any(widget.id == step.id for widget in self.shown(place))

    def first_hops(self, place: tuple[str, ...], step: Step) -> list[Widget]:
        """Every control that starts a shortest way to the step. No way leads through a row or out of a dialog."""
        frontier: list[tuple[tuple[str, ...], Widget | None]] = [(place, None)]
        for _ in range(4):
            frontier = [
                (self.after(at, widget), first or widget)
                for at, first in frontier
                for widget in self.shown(at)
                if widget.leads
                and not widget.row
                and widget.leads not in at
                and (self.screens[at[0]].kind != "dialog" or self.screens[widget.leads].kind == "menu")
            ]
            hops = {first.id: first for at, first in frontier if first and self.has_arrived(at, step)}
            if hops:
                return list(hops.values())
        return []


def read_step(app: App, request: str, text: str) -> Step:
    found = STEP.fullmatch(text.strip())
    if not found:
        raise ValueError(f"`{text}` is no step")
    mark, name, sign, value = found.groups()
    if name not in (app.screens if mark == "@" else app.widgets):
        raise ValueError(f"there is no `{name}`")
    if mark:
        return Step({"@": "go", "?": "show", "!": "shun"}[mark], name)
    widget = app.widgets[name]
    if widget.role in FIELDS | {"select"} and text.strip() == name:
        return Step("enter", name)
    if widget.role == "select":
        if value not in widget.options:
            raise ValueError(f"`{name}` needs one of its options")
        return Step("choose", name, value)
    if widget.role in FIELDS:
        if not value or value not in request:
            raise ValueError(f"`{name}` needs words that stand in the request")
        return Step("enter", name, value)
    if value or (sign and widget.role not in TOGGLES and (widget.role, sign) != ("radio", "+")):
        raise ValueError(f"`{name}` takes no value or state")
    return Step("on" if sign == "+" or widget.role == "radio" else "off" if sign else "press", name)


def read_task(app: App, line: str) -> Task:
    request, _, steps = line.rpartition(" | ")
    task = Task(
        request, [] if steps.strip() == "none" else [read_step(app, request, step) for step in steps.split(";")]
    )
    place: tuple[str, ...] = (app.home,)
    for step in task.steps:
        while not app.has_arrived(place, step):
            hops = app.first_hops(place, step)
            if not hops:
                raise ValueError(f"no way leads from `{place[-1]}` to `{step.id}`")
            place = app.after(place, hops[0])
        if step.verb == "press":
            place = app.after(place, app.widgets[step.id])
    return task


def add_widgets(app: App, screen: str, group: str, rows: list[str], line: str) -> None:
    found = CONTROL.fullmatch(line.removeprefix("- "))
    if not found or found[2] not in ROLES:
        raise ValueError("not a line of the format, or an unknown role")
    name, role, label, options, description, leads = found.groups()
    for number, row in enumerate(rows if line.startswith("- ") else [""], 1):
        key = f"{name}.{number}" if row else name
        if key in app.widgets:
            raise ValueError(f"`{name}` is taken")
        text = label.replace("*", row) if row else label
        app.widgets[key] = Widget(
            key, role, text, screen, group, row, options.split("/") if options else [], description or "", leads
        )
        app.screens[screen].widgets.append(app.widgets[key])


def read_apps(path: Path, faults: list[str]) -> list[App]:
    apps: list[App] = []
    tasks: list[tuple[App, int, str]] = []
    screen, group = "", ""
    rows: list[str] = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        line = line.strip()
        word, _, rest = line.partition(" ")
        try:
            if word == "app":
                apps.append(App(rest))
            elif word == "nav":
                screen, group = "nav", rest
                apps[-1].screens.setdefault(screen, Screen(word, rest))
            elif word in ("screen", "dialog", "menu") and " | " in rest:
                screen, _, title = rest.partition(" | ")
                apps[-1].screens[screen], group = Screen(word, title), ""
            elif word == "group":
                group = rest
            elif word == "rows":
                rows = rest.split(" ; ")
            elif word == "?":
                tasks.append((apps[-1], number, rest))
            elif line and word != "#":
                add_widgets(apps[-1], screen, group, rows, line)
        except (ValueError, KeyError) as error:
            faults.append(f"{path.name}:{number}: {error}")
    for app in apps:
        for widget in app.widgets.values():
            if widget.leads and widget.leads not in app.screens:
                faults.append(f"{path.name}: in {app.name}, `{widget.id}` leads to no screen")
                widget.leads = None
    for app, number, line in tasks:
        try:
            app.tasks.append(read_task(app, line))
        except ValueError as error:
            faults.append(f"{path.name}:{number}: {error}")
    return apps


if __name__ == "__main__":
    problems: list[str] = []
    read = [app for name in sys.argv[1:] for app in read_apps(Path(name), problems)]
    print(*problems, f"{len(read)} apps, {sum(len(app.tasks) for app in read)} tasks, {len(problems)} faults", sep="\n")
    sys.exit(bool(problems))
