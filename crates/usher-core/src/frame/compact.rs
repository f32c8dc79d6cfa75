//! The text form of frames and diffs, for agents that pay by the token.

use std::fmt::{self, Display, Formatter, Write};

use super::{Effect, Frame, FrameDiff, Node, State};

/// Page text in quotes, escaped so that it cannot pass for a line of the format.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                _ if character.is_control() || character.is_whitespace() => f.write_char(' ')?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}

/// An id, quoted only when it is not one plain word.
struct Id<'a>(&'a str);

impl Display for Id<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_plain = self.0.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"');
        if is_plain { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}

impl State {
    /// The states as words, such as `["disabled", "on"]`.
    pub fn words(&self) -> Vec<&'static str> {
        let either = |state: Option<bool>, yes, no| state.map(|state| if state { yes } else { no });
        [
            self.disabled.then_some("disabled"),
            self.read_only.then_some("readonly"),
            either(self.checked.or(self.pressed), "on", "off"),
            either(self.expanded, "open", "closed"),
            (self.selected == Some(true)).then_some("selected"),
            (self.current == Some(true)).then_some("current"),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

/// `ID ROLE "NAME" STATE…`
impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", Id(&self.id), self.role, Quoted(self.label()))?;
        let marks = [self.guessed.then_some("guess"), (self.effect >= Effect::Consequential).then_some("confirm")];
        for word in self.state.words().into_iter().chain(marks.into_iter().flatten()) {
            write!(f, " {word}")?;
        }
        for (index, option) in self.options.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { " options " } else { "," }, Quoted(option))?;
        }
        Ok(())
    }
}

/// One line for each node, indented under the names of what encloses it.
impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "frame {} {}", Id(&self.id), Quoted(&self.context.view))?;
        let mut open: &[String] = &[];
        for node in &self.nodes {
            let shared = open.iter().zip(&node.within).take_while(|(a, b)| a == b).count();
            for (depth, name) in node.within.iter().enumerate().skip(shared) {
                writeln!(f, "{}{}:", " ".repeat(depth), Quoted(name))?;
            }
            open = &node.within;
            writeln!(f, "{}{node}", " ".repeat(open.len()))?;
        }
        Ok(())
    }
}

/// One line for each change: `-` removed, `+` added, `~` changed.
impl Display for FrameDiff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(view) = &self.view {
            writeln!(f, "view {}", Quoted(view))?;
        }
        if let Some(route) = &self.route {
            writeln!(f, "route {}", Id(route))?;
        }
        for node in &self.removed {
            writeln!(f, "- {} {}", Id(&node.id), Quoted(node.label()))?;
        }
        for node in &self.added {
            write!(f, "+ {node}")?;
            match node.within.last() {
                Some(group) => writeln!(f, " in {}", Quoted(group))?,
                None => writeln!(f)?,
            }
        }
        for change in &self.changed {
            write!(f, "~ {}", change.after)?;
            if change.before.id != change.after.id {
                write!(f, " was {}", Id(&change.before.id))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
