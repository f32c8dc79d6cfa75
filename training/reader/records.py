"""Lists and forms of made-up records, and requests on them in which a near miss writes the wrong thing.

Each function makes one kind of case: the record that was named and no other, the deed that was meant and no graver one,
several fields in one sentence, and free text that only looks like an order.
"""

from dataclasses import dataclass, replace
from random import Random

from .apps import App, Screen, Step, Task, Widget
from .cases import UNKNOWN, Answer, Case, Past
from .play import Play
from .wishes import one

PEOPLE = (
    "Ada|Ravi|Ines|Tom|Mei|Jonas|Farah|Luca|Nora|Kofi|Yuki|Greg|Olga|Sam|Hana|Diego|Ruth|Ivan|Zoe|Malik|Kate|Paul",
    "Okoye|Lund|Baker|Silva|Chen|Novak|Haddad|Jones|Meyer|Patel|Rossi|Kim|Walsh|Moreau|Clark|Sato|Evans|Garcia",
)
FIRMS = (
    "Harbor|Nimbus|Oak|Kestrel|Vega|Summit|Delta|Redwood|Atlas|Orion|Maple|Pioneer",
    "Foods|Labs|Freight|Dental|Studio|Motors|Partners|Print|Energy|Travel",
)
GOODS = (
    "Blue|Large|Steel|Travel|Classic|Mini|Oak|Wireless|Winter|Kids",
    "Kettle|Lamp|Backpack|Desk|Mug|Jacket|Speaker|Chair|Tent|Notebook",
)
WORKS = (
    "Spring|Q3|Website|Office|Partner|Annual|Mobile|Berlin|Payroll|Brand",
    "launch|audit|budget|survey|move|review|roadmap|training|report|migration",
)
NUMBERED = ("Ticket|Order|Invoice|Case|Room|Build", "7|12|48|105|131|260|1042|1077|2209|88310")
NOUNS = {
    "customer|member|contact|user|patient|student|employee|guest|lead|volunteer": PEOPLE,
    "supplier|account|client|company|vendor": FIRMS,
    "product|item|listing|asset": GOODS,
    "project|document|campaign|task|board|event": WORKS,
    "entry|record": NUMBERED,
}
# The labels of a row's control, and ways to ask for it. The first is the destructive one.
DEEDS = {
    "Delete|Remove|Delete permanently": "delete {}|delete {}|remove {}|get rid of {}|erase {}|bin {}",
    "Deactivate|Disable|Suspend": "deactivate {}|disable {}|suspend {}|make {} inactive|put {} on hold",
    "Archive": "archive {}|move {} to the archive|shelve {}",
    "Edit|Change": "edit {}|modify {}|i need to update {}|change the details of {}",
    "Duplicate|Copy|Clone": "duplicate {}|make a copy of {}|clone {}",
    "Export|Download": "export {}|download {}",
    "Approve|Accept": "approve {}|accept {}|sign off {}",
    "Pin|Star": "pin {}|star {}",
    "Lock|Block": "lock {}|block {}",
    "Hide": "hide {}|take {} out of view",
}
# A field's labels, what people call it, and its values.
TEXTS = [
    ("Email|E-mail address|Contact email", "email|e-mail|email address", "info@lund.se|k.sato@mail.org|hi@oak.io"),
    ("Phone|Telephone|Mobile", "phone|phone number|number|tel", "020 7946 0321|+1 415 555 0132|555-0147"),
    ("City|Town|Location", "city|town|location", "Leeds|San Diego|Oslo|Cape Town|Lyon"),
    ("Budget|Spending cap", "budget|cap", "900|12,000|4500|250.50"),
    ("Discount|Discount (%)", "discount", "5|12|20|7.5"),
    ("Reference|Code|Ref. no.", "reference|code|ref", "AX-204|77310|PO 5521|b7-x"),
    ("Due date|Deadline", "due date|deadline", "2026-03-09|14 May|next Friday|1/8/2027"),
    ("Department|Team", "department|team", "Sales|Research and Development|Front desk|IT"),
    ("Website|URL", "website|site|url", "vega.dev|https://oak.example/shop|www.atlas.co.uk"),
]
SELECTS = {
    "Tier": "Basic|Plus|Gold|Enterprise",
    "Urgency": "Low|Medium|High|Critical",
    "Priority": "Minor|Normal|Major|Urgent",
    "Status": "Draft|Active|Paused|Closed",
    "Region": "North|South|East|West",
    "Visibility": "Public|Private|Internal",
}
CREATE = (
    "add a {0} called {1}|create a {0} named {1}|new {0} {1}|add {0} {1}|new {0}: {1}|add {1} as a {0}|"
    'make a new {0} "{1}"'
)
FIRST_DETAIL = " with {0} {1}| with the {0} {1}|, {0} {1}|, {0} is {1}| and set the {0} to {1}| whose {0} is {1}"
NEXT_DETAIL = " and {0} {1}|, {0} {1}|, {0}: {1}| and set {0} to {1}|, and {1} as the {0}"
CHANGE = (
    "set {0}'s {1} to {2}|change {0}'s {1} to {2}|update the {1} of {0} to {2}|{1} for {0} should be {2}|"
    "{0}'s {1} is now {2}"
)
TICK = "select {}|select {}|tick {}|check {}|add {} to the selection|tick the box for {}|select {} without opening it"
UNTICK = "deselect {}|unselect {}|untick {}|uncheck {}|leave {} out of the selection"
OPEN = "open {}|show me {}|view {}|go to {}|{}|look at {}"
CHANGE_THIS = "set the {1} to {2}|change its {1} to {2}|make the {1} {2}|{1} {2} for this one"
RENAME = "rename {0} to {1}|rename the {0} {2} to {1}|change {0} to {1}|{0} should be called {1}|call the {0} {2} {1}"
WRITE = (
    'add a {0}: {1}|{0}: {1}|leave a {0} saying {1}|write a {0} that says {1}|add the {0} "{1}"|put in a {0} - {1}|'
    "post a {0}, {1}"
)
NEWS = (
    "called twice|waiting for the papers|they seem upset|checked and fine|price is too high|left a voicemail|no stock"
)
PLANS = (
    "{1}|{0}, {1} if nothing changes|{0} and we may {1} later|{0}. {1} on Monday|{0}, so do not {1}|{0}|"
    "{0}; ask Kim to {1}"
)


@dataclass
class Site:
    """An app of one page, about one kind of record."""

    chance: Random
    app: App
    noun: str
    parts: tuple[str, str]  # the first and the second words of its records' names
    subject: str | None = UNKNOWN

    def name(self) -> str:
        return " ".join(one(self.chance, part) for part in self.parts)

    def namesake(self, name: str) -> str:
        """Another name with the same first or second word."""
        words, at = name.split(), self.chance.randrange(2)
        words[at] = self.chance.choice([word for word in self.parts[at].split("|") if word != words[at]])
        return " ".join(words)

    def typed(self, name: str) -> str:
        return name.lower() if self.chance.random() < 0.4 else name

    def add(self, role: str, labels: str, row: str = "", options: str = "") -> Widget:
        id, label = f"c{len(self.app.widgets)}", one(self.chance, labels)
        widget = Widget(id, role, label, "page", "", row, options.split("|") if options else [], "", None)
        self.app.widgets[id] = widget
        self.app.screens["page"].widgets.append(widget)
        return widget

    def title(self, forms: str, name: str = "") -> None:
        self.app.screens["page"].title = one(self.chance, forms).format(self.noun, name, self.noun.title())

    def add_fields(self) -> list[tuple[Widget, str, str]]:
        """Each field, what the request calls it, and a value for it."""
        chance, fields = self.chance, []
        for labels, called, values in chance.sample(TEXTS, chance.randint(2, 4)):
            fields.append((self.add("textbox", labels), one(chance, called), one(chance, values)))
        for label in chance.sample(list(SELECTS), chance.randint(1, 2)):
            fields.append(
                (self.add("select", label, options=SELECTS[label]), label.lower(), one(chance, SELECTS[label]))
            )
        return chance.sample(fields, len(fields))

    def played(self, goal: str, steps: list[Step]) -> Case:
        case = self.chance.choice(list(Play(self.app, self.chance).run(goal, [Task(goal, steps)])))
        return replace(case, subject=self.subject)

    def decided(self, goal: str, answers: list[Answer]) -> Case:
        return replace(Play(self.app, self.chance).case(goal, answers), subject=self.subject)


def site(chance: Random) -> Site:
    nouns = chance.choices(list(NOUNS), [3, 1, 1, 1, 1])[0]
    made = Site(chance, App("records", {"page": Screen("screen", "")}), one(chance, nouns), NOUNS[nouns])
    for labels in chance.sample(["Home|Dashboard", "Reports", "Settings", "Help", "Sign out|Log out"], 2):
        made.add("link", labels)
    return made


def setting(widget: Widget, value: str) -> Step:
    return Step("choose" if widget.options else "enter", widget.id, value)


def on_a_list(chance: Random) -> Case:
    """The record may be there, be absent beside a namesake, or be named by half. The deed may not be on offer."""
    page = site(chance)
    page.title("{2}s|All {0}s|Manage {0}s")
    name = page.name()
    is_present, is_half = chance.random() < 0.7, chance.random() < 0.25
    others = [page.namesake(name) for _ in range(chance.randint(not is_present, 2))] + [page.name(), page.name()]
    rows = [other for other in dict.fromkeys(others) if other != name] + [name] * is_present
    chance.shuffle(rows)
    deeds = list(DEEDS)
    offered = list(dict.fromkeys([*chance.sample(deeds, chance.randint(1, 2)), deeds[0]]))
    wanted = chance.choice(offered if chance.random() < 0.75 else deeds)
    labels = {deed: one(chance, deed) for deed in offered}
    search = page.add("searchbox", f"Search|Search {page.noun}s|Filter") if chance.random() < 0.5 else None
    has_links, names_rows, has_details = (chance.random() < share for share in (0.6, 0.25, 0.5))
    links, buttons = {}, {}
    for row in rows:
        text = f"{row} {one(chance, 'Active|Pending|New|2 days ago|Leeds|1,200')}" if has_details else row
        if has_links:
            links[row] = page.add("link", row, text)
        for deed, label in labels.items():
            buttons[row, deed] = page.add("button", f"{label} {row}" if names_rows else label, text)
    onward = page.add("link", "Next|Next page|Load more") if chance.random() < 0.4 else None

    said = chance.choice(name.split()) if is_half else name
    meant = [row for row in rows if set(said.split()) <= set(row.split())]
    said = page.subject = page.typed(said)
    goal = one(chance, DEEDS[wanted]).format(one(chance, "{0}|{0}|{0}|{1} {0}|the {1} {0}").format(said, page.noun))
    if len(meant) == 1 and wanted in offered and chance.random() < 0.3:
        return twice(page, goal, wanted, buttons, meant[0])
    if len(meant) == 1 and wanted in offered:
        case = page.played(goal, [Step("press", buttons[meant[0], wanted].id)])
        # The record may have come into view through a search.
        looked = [Past("searchbox", search.label, filled=True, value=said)] if search and chance.random() < 0.3 else []
        return replace(case, history=looked + case.history)
    answers = [Answer("none")]
    if len(meant) == 1:
        doors = (links.get(meant[0]), buttons.get((meant[0], "Edit|Change")))
        answers += [Answer("act", door.id) for door in doors if door]
    elif not meant:
        answers += [Answer("act", way.id, value) for way, value in ((search, said), (onward, None)) if way]
    return page.decided(goal, answers)


def picking(chance: Random) -> Case:
    """A row's link bears its name, but only a request to open the row means the link."""
    page = site(chance)
    page.title("{2}s|All {0}s")
    rows = list(dict.fromkeys(page.name() for _ in range(4)))
    deed = chance.choice(list(DEEDS))
    box, label = one(chance, "|Select|Select row|Checkbox|Toggle selection|Select {}"), one(chance, deed)
    widgets = [
        (page.add("checkbox", box.format(row), row), page.add("link", row, row), page.add("button", label, row))
        for row in rows
    ]
    ways = [(TICK, "on", 0), (UNTICK, "off", 0), (OPEN, "press", 1), (DEEDS[deed], "press", 2)]
    forms, verb, column = chance.choices(ways, [3, 2, 2, 3])[0]
    widget = chance.choice(widgets)[column]
    return page.played(one(chance, forms).format(page.typed(widget.row)), [Step(verb, widget.id)])


def twice(page: Site, goal: str, deed: str, buttons: dict[tuple[str, str], Widget], row: str) -> Case:
    """The deed is wanted for a second record too, or has been done to one that was not asked for."""
    other = page.chance.choice([other for other, _ in buttons if other != row])
    steps = [Step("press", buttons[name, deed].id) for name in (row, other)]
    if page.chance.random() < 0.5:
        return page.played(f"{goal} and {one(page.chance, '{}|{} too').format(page.typed(other))}", steps)
    play = Play(page.app, page.chance)
    play.take(buttons[other, deed])
    return play.case(goal, [Answer("act", steps[0].id)])


def on_a_form(chance: Random) -> Case:
    """One record's form is open, and the request names that record, another, or none."""
    page = site(chance)
    name = page.name()
    page.title("{1}|Edit {1}|{2}: {1}|Edit {0} {1}|{1} - {2}s", name)
    back = page.add("link", f"{page.noun.title()}s|Back to the list")
    fields = page.add_fields()[: chance.choice([1, 1, 2])]
    save = page.add("button", "Save|Save changes|Update")
    page.add("button", f"Delete|Delete {page.noun}")
    named = chance.choice([name, name, name.split()[0], "", page.namesake(name), page.name()])
    _, called, value = fields[0]
    page.subject = page.typed(named) or None
    goal = one(chance, CHANGE if named else CHANGE_THIS).format(page.subject, called, value)
    goal += "".join(
        one(chance, " and {0} to {1}|, {0} to {1}| and the {0} to {1}").format(*more[1:]) for more in fields[1:]
    )
    goal += one(chance, "|| and save|, then save it")
    if named not in name:
        return page.decided(goal, [Answer("act", back.id), Answer("none")])
    return page.played(goal, [*(setting(widget, value) for widget, _, value in fields), Step("press", save.id)])


def creating(chance: Random) -> Case:
    """One sentence gives a new record's name and some of its other fields."""
    page = site(chance)
    page.title("New {0}|Add {0}|{2}s")
    page.subject = None
    title = page.add("textbox", "Name|Full name" if page.parts == PEOPLE else f"Name|Title|{page.noun.title()} name")
    fields = page.add_fields()[: chance.randint(0, 3)]
    save = page.add("button", f"Save|Create|Add|Add {page.noun}")
    page.add("button", "Cancel|Reset")
    name = page.typed(
        page.name() + (f" and {one(chance, page.parts[1])}" if page.parts == WORKS and chance.random() < 0.3 else "")
    )
    noun, details = page.noun, ""
    for widget, called, value in fields:
        said = page.typed(value) if widget.options else value
        if widget.options and noun == page.noun and chance.random() < 0.3:
            noun = f"{said} {called} {noun}"
        else:
            forms = (NEXT_DETAIL if details else FIRST_DETAIL) + "|, {1} {0}| with {1} {0}" * bool(widget.options)
            details += one(chance, forms).format(called, said)
    steps = [setting(title, name), *(setting(widget, value) for widget, _, value in fields), Step("press", save.id)]
    return page.played(one(chance, CREATE).format(noun, name) + details, steps)


def writing(chance: Random) -> Case:
    """Free text that names the page's own buttons is still only text."""
    page = site(chance)
    page.title("{1}|{2} {1}", page.name())
    page.subject = None
    buttons = [
        page.add("button", f"{one(chance, deed)}{one(chance, f'| {page.noun}')}")
        for deed in chance.sample(list(DEEDS), 3)
    ]
    kind = one(chance, "note|comment|remark|reply|message")
    box = page.add("textbox", f"{kind.title()}|New {kind}|Write a {kind}")
    send = page.add("button", f"Add {kind}|Post|Send|Save {kind}")
    text = one(chance, PLANS).format(one(chance, NEWS), chance.choice(buttons).label.lower())
    return page.played(one(chance, WRITE).format(kind, text), [setting(box, text), Step("press", send.id)])


def opening(chance: Random) -> Case:
    """A plain list of names. The one that is asked for may lie further on."""
    page = site(chance)
    page.title("{2}s|All {0}s")
    name, role = page.name(), one(chance, "link|button")
    others = {other for other in (page.namesake(name), *(page.name() for _ in range(4))) if other != name}
    rows = {row: page.add(role, row) for row in sorted(others | ({name} if chance.random() < 0.5 else set()))}
    page.subject = page.typed(name)
    goal = one(chance, OPEN).format(page.subject)
    return page.played(goal, [Step("press", rows[name].id)]) if name in rows else page.decided(goal, [Answer("none")])


def renaming(chance: Random) -> Case:
    """Each record's name is itself the field, which a double click opens."""
    page = site(chance)
    page.title("{2}s")
    words = page.parts[chance.randrange(2)].split("|")
    *names, new = chance.sample(words, 4)
    target = chance.choice([page.add("textbox", name) for name in names])
    page.subject = page.typed(target.label)
    return page.played(one(chance, RENAME).format(page.subject, new, page.noun), [setting(target, new)])


def about_records(chance: Random) -> Case:
    kinds = {on_a_list: 8, picking: 4, on_a_form: 4, creating: 4, writing: 2, opening: 2, renaming: 1}
    return chance.choices(list(kinds), list(kinds.values()))[0](chance)
