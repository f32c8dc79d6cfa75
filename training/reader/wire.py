"""Cases as the decision endpoint and the `cases` tool take them."""

from typing import Any

from .cases import Case


def request_of(case: Case) -> dict[str, Any]:
    steps = [
        {"control": {"role": past.role, "name": past.name, "within": past.within}, "state": past.state}
        | {"value": past.value}
        for past in case.history
    ]
    return {
        "goal": case.goal,
        "mode": "task",
        "action": case.action,
        "canFill": case.action == "click",
        "context": {"view": case.view},
        "history": [f"{'Filled' if past.filled else 'Invoked'} {past.role}: {past.name}" for past in case.history],
        "steps": steps,
        "controls": case.controls,
    }


def labelled(case: Case, id: str) -> dict[str, Any]:
    outcome = {"act": "selected", "done": "completed"}.get(case.answers[0].verb, "abstained")
    acts = [answer for answer in case.answers if answer.verb == "act"]
    expect = {
        "outcome": outcome,
        "targets": [answer.target for answer in acts],
        "values": {answer.target: answer.value for answer in acts if answer.value},
    }
    return {"id": id, "app": case.app, "kind": case.kind, "request": request_of(case), "expect": expect}
