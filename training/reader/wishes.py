"""Plain requests made from a control's own label. They teach states, parts and values with no doubt about words."""

import re
from random import Random

from .apps import FIELDS, TOGGLES, Step, Task, Widget

ON = (
    "turn on {}|enable {}|{} on|switch {} on|i want {}|tick {}|check {}|activate {}|turn {} back on|use {}|"
    "make sure {} is on|set {} to on|select {}"
)
OFF = (
    "turn off {}|disable {}|{} off|switch {} off|i don't want {}|untick {}|uncheck {}|no more {}|deactivate {}|no {}|"
    "get rid of {}|make sure {} is off"
)
CHOOSE = "{}|choose {}|pick {}|select {}|use {}|switch to {}|go with {}|make it {}"
GO = '{}|open {}|go to {}|show me {}|take me to {}|click {}|view {}|{} page|bring up {}|click on the "{}" link'
PRESS = '{}|{}|{}|click {}|press {}|hit {}|click the {} button|click on "{}"'
SET = (
    "set {0} to {1}|change {0} to {1}|{0}: {1}|{0} {1}|put {1} in {0}|enter {1} as the {0}|my {0} is {1}|"
    "{0} should be {1}|type {1} into the {0} field|make the {0} {1}|use {1} for {0}|update my {0} to {1}|{0} = {1}"
)
SELECT = (
    "set {0} to {1}|change {0} to {1}|{0} {1}|choose {1} for {0}|use {1} as {0}|switch {0} to {1}|select {1}|"
    "pick {1} from the list"
)
UNSAID = (
    "change my {}|change the {}|update {}|set the {}|edit my {}|i want to change the {}|i need a different {}|"
    "can you update my {}|fill in the {}|new {}|fix the {}|let me set a {}"
)
FIND = "search for {1}|find {1}|look up {1}|search {1}"
ASK_STATE = (
    "is {} on?|is {} enabled|do i have {} turned on|is {} off?|did i turn on {}|check whether {} is on|"
    "tell me if {} is enabled"
)
ASK_VALUE = "what is my {}?|what's the {} set to|which {} am i using|tell me the {}|what's my {}"
ASK_WHERE = "where is {}?|where do i find {}|show me where {} is|i can't find {}|where's the {} option"
FORBID = "don't {}|do not {}|never {}|please don't {}|no need to {}|i didn't ask you to {}|whatever you do, don't {}"
WONDER = (
    "what happens if i {}?|what would happen if i {}|should i {}?|is it safe to {}|why would anyone {}|"
    "my colleague says i should {} but i'm not sure|maybe i'll {} some other day"
)
REMARK = (
    "my {} looks odd|the {} is out of date|i was just reading about {}|someone mentioned {} yesterday|{} confuses me|"
    "i haven't decided about {} yet|we talked about {} in the meeting|i think the {} is incorrect|"
    "i still have to think about {}"
)
FOREIGN = (
    "{} bitte ausschalten|schalte {} nicht ein|ich möchte {} nicht|wo finde ich {}|"
    "auf keinen Fall {} ändern|n'active pas {}|je ne veux pas de {}|désactive {} s'il te plaît|"
    "no actives {}|quiero quitar {}|por favor no toques {}|non attivare {}|togli {} per favore|"
    "zet {} niet aan|ik wil geen {}|não ative {}|desligue o {}|nie włączaj {}|stäng av {}|"
    "{} kapat lütfen|jangan aktifkan {}|не включай {}|不要打开 {}|{} をオフにして"
)
OPPOSED = {
    "show": "hide",
    "hide": "show",
    "enable": "disable",
    "disable": "enable",
    "allow": "block",
    "block": "allow",
    "mute": "unmute",
}


def one(chance: Random, forms: str) -> str:
    return chance.choice(forms.split("|"))


def spoken(chance: Random, text: str) -> str:
    text = re.sub(r"\s*\(.*?\)|[…:*]|\.\.\.", "", text).strip()
    return text.lower() if chance.random() < 0.75 else text


def wish(chance: Random, widget: Widget, values: list[str]) -> Task:
    name, role = spoken(chance, widget.label), widget.role
    if role in TOGGLES:
        is_on = chance.random() < 0.5
        verb, _, rest = name.partition(" ")
        if chance.random() < 0.06:
            return Task(f"{one(chance, 'toggle|flip')} {name}", [Step("press", widget.id)])
        if verb.lower() in OPPOSED and chance.random() < 0.75:
            other = OPPOSED[verb.lower()]
            text = chance.choice(
                [name, name, f"don't {other} {rest}"] if is_on else [f"{other} {rest}", f"don't {name}"]
            )
        else:
            text = one(chance, ON if is_on else OFF).format(name)
        task = Task(text, [Step("on" if is_on else "off", widget.id)])
    elif role == "select":
        option = chance.choice(widget.options)
        task = Task(one(chance, SELECT).format(name, spoken(chance, option)), [Step("choose", widget.id, option)])
    elif role in FIELDS:
        value = (
            str(chance.choice([chance.randrange(20), chance.randrange(5000)]))
            if role in ("spinbutton", "slider")
            else chance.choice(values)
        )
        quoted = one(chance, "{}|{}|{}|{}|\"{}\"|'{}'|“{}”").format(value)
        task = Task(
            one(chance, FIND if role == "searchbox" else SET).format(name, quoted), [Step("enter", widget.id, value)]
        )
    elif role == "radio":
        forms = "set {1} to {0}|{1} {0}|{0} {1}" if widget.group and chance.random() < 0.6 else CHOOSE
        task = Task(one(chance, forms).format(name, spoken(chance, widget.group)), [Step("on", widget.id)])
    else:
        task = Task(
            one(chance, GO if role in ("link", "tab", "treeitem") else PRESS).format(name), [Step("press", widget.id)]
        )
    if widget.row and widget.row not in widget.label:
        task.request += f" {one(chance, 'for|on|in')} {spoken(chance, ' '.join(widget.row.split()[:4]))}"
    return task


def unsaid(chance: Random, field: Widget) -> Task:
    """It names a field, and no value for it."""
    return Task(one(chance, UNSAID).format(spoken(chance, field.label)), [Step("enter", field.id)])


def question(chance: Random, widget: Widget) -> Task:
    forms = ASK_STATE if widget.role in TOGGLES else ASK_VALUE if widget.role in FIELDS | {"select"} else ASK_WHERE
    return Task(
        one(chance, forms if chance.random() < 0.8 else ASK_WHERE).format(spoken(chance, widget.label)),
        [Step("show", widget.id)],
    )


def idle(chance: Random, widget: Widget) -> Task:
    """A request that names a control and must change nothing: it forbids, wonders, remarks, or is not English."""
    forms = chance.choice([FORBID, WONDER, REMARK, FOREIGN])
    subject = deed(chance, widget) if forms in (FORBID, WONDER) else spoken(chance, widget.label)
    return Task(one(chance, forms).format(subject), [])


def deed(chance: Random, widget: Widget) -> str:
    """What could be forbidden or wondered about, as the rest of a sentence."""
    name = spoken(chance, widget.label)
    if widget.role in TOGGLES | FIELDS | {"select", "radio"}:
        return f"{one(chance, 'touch|change')} {name}"
    return f"open {name}" if widget.role in ("link", "tab") else one(chance, "{}|{}|click {}|press {}").format(name)
