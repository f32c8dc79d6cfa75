//! An interface of switches, buttons, fields and links, and an agent with a scripted decider.

use std::{
    cell::RefCell,
    collections::{HashMap, VecDeque},
    rc::Rc,
};

use futures::{FutureExt, executor::block_on, future::ready};
use usher_core::{
    ActionError, Agent, Clearance, Command, Confirmation, Decision, DecisionRequest, Effect, Executor, Frame, Hook,
    Node, RunError, RunOptions, RunOutcome, Settling, Start, State, Surface,
};

pub fn node(role: &str, name: &str) -> Node {
    Node {
        id: name.to_owned(),
        handle: name.to_owned(),
        element: usher_core::digest(0, name),
        role: role.to_owned(),
        name: name.to_owned(),
        interactive: true,
        enabled: true,
        editable: role == "textbox",
        state: State { checked: (role == "switch").then_some(false), ..State::default() },
        effect: if name == "Delete" { Effect::Consequential } else { Effect::Write },
        ..Node::default()
    }
}

pub fn link(name: &str, href: &str) -> Node {
    Node { href: Some(href.to_owned()), effect: Effect::Navigation, ..node("link", name) }
}

#[derive(Default)]
pub struct Fake {
    /// Each route's nodes. The first is showing.
    pub pages: RefCell<Vec<(String, Vec<Node>)>>,
    pub performed: RefCell<Vec<(String, Command)>>,
    pub never_settles: bool,
    /// What each field holds, by its name.
    pub values: RefCell<HashMap<String, String>>,
}

impl Fake {
    pub fn showing(nodes: Vec<Node>) -> Rc<Self> {
        Rc::new(Self { pages: RefCell::new(vec![("/".to_owned(), nodes)]), ..Self::default() })
    }

    pub fn settings() -> Rc<Self> {
        Self::showing(vec![
            node("switch", "Dark"),
            node("button", "Delete"),
            node("textbox", "Name"),
            link("Home", "/"),
        ])
    }

    pub fn change(&self, change: impl FnOnce(&mut Vec<Node>)) {
        change(&mut self.pages.borrow_mut()[0].1);
    }

    pub fn names(&self) -> Vec<String> {
        self.performed.borrow().iter().map(|(name, _)| name.clone()).collect()
    }
}

impl Surface for Fake {
    fn observe(&self) -> Result<Frame, ActionError> {
        let (route, nodes) = self.pages.borrow()[0].clone();
        Ok(Frame { route, nodes, ..Frame::default() })
    }

    fn value(&self, field: &Node) -> Option<String> {
        field.editable.then(|| self.values.borrow().get(&field.name).cloned().unwrap_or_default())
    }

    fn perform(&self, clearance: Clearance<'_>) -> Result<Settling, ActionError> {
        let (target, command) = (clearance.target(), clearance.command());
        self.performed.borrow_mut().push((target.name.clone(), command.clone()));
        if let Command::Fill(value) = command {
            self.values.borrow_mut().insert(target.name.clone(), value.clone());
        }
        self.change(|nodes| {
            nodes
                .iter_mut()
                .filter(|node| node.id == target.id)
                .for_each(|node| node.state.checked = node.state.checked.map(|on| !on))
        });
        self.pages.borrow_mut().sort_by_key(|(route, _)| Some(route) != target.href.as_ref());
        Ok(if self.never_settles { futures::future::pending().boxed_local() } else { ready(Ok(())).boxed_local() })
    }
}

pub fn hook<In, Out: 'static>(answer: impl Fn(In) -> Out + 'static) -> Hook<In, Out> {
    Rc::new(move |input| ready(answer(input)).boxed_local())
}

pub type Asked = Rc<RefCell<Vec<DecisionRequest>>>;

/// An agent that gives these answers in order, and the requests that it is asked.
pub fn agent(surface: &Rc<Fake>, answers: impl IntoIterator<Item = Decision>) -> (Agent, Asked) {
    let (answers, asked) = (RefCell::new(VecDeque::from_iter(answers)), Asked::default());
    let record = asked.clone();
    let decide = hook(move |request| {
        record.borrow_mut().push(request);
        answers.borrow_mut().pop_front().ok_or("no more answers".to_owned())
    });
    (Agent::new(Executor::new(surface.clone()), decide), asked)
}

pub fn asking(mut agent: Agent, confirm: Hook<Confirmation, bool>) -> Agent {
    agent.executor.confirm = Some(confirm);
    agent
}

/// The decider also vouches for it, whatever it is.
pub fn select(name: &str) -> Decision {
    Decision { harmless: vec![name.to_owned()], ..Decision::selected(name, 0.9) }
}

pub fn done() -> Decision {
    Decision::completed(0.9)
}

pub fn run(agent: &Agent, options: RunOptions) -> Result<RunOutcome, RunError> {
    block_on(agent.run(Start::Goal("set the name to Ada".to_owned()), options))
}

pub fn say(agent: &Agent, goal: &str) -> RunOutcome {
    block_on(agent.run(Start::Goal(goal.to_owned()), RunOptions::default())).unwrap()
}
