//! Every text that Usher shows, and the host's replacements.

use leptos::prelude::*;

use crate::Usher;

macro_rules! texts {
    ($($name:ident = $english:literal,)*) => {
        /// A text that Usher shows. Each variant's documentation is its English, in which `{0}` and `{1}` are filled in.
        ///
        /// ```
        /// # use leptos::prelude::*;
        /// # use leptos_usher::{Text, UsherChat, UsherProvider};
        /// # fn app(root: NodeRef<leptos::html::Div>) -> impl IntoView {
        /// let german = Callback::new(|text| match text {
        ///     Text::Send => Some("Senden".to_owned()),
        ///     Text::Pressed => Some("„{0}“ gedrückt".to_owned()),
        ///     _ => None,
        /// });
        /// view! { <UsherProvider root texts=german><UsherChat/></UsherProvider> }
        /// # }
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Text {
            $(#[doc = concat!("`", $english, "`")] $name,)*
        }

        impl Text {
            /// Every text, for checking that a translation is whole.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The default.
            pub fn english(self) -> &'static str {
                [$($english),*][self as usize]
            }
        }
    };
}

texts! {
    Assistant = "Assistant",
    Conversation = "Conversation",
    WelcomeTitle = "What would you like to do?",
    Welcome = "Say it in your own words. You will see each step, and anything hard to undo waits for you.",
    AskLabel = "Ask Usher",
    AskPlaceholder = "Ask Usher…",
    Send = "Send",
    Stop = "Stop",
    Close = "Close",
    ForgetPicks = "Forget my picks",
    Working = "Working…",
    GoingTo = "Going to “{0}”…",
    Argument = "{0}: {1}",

    Invoked = "Invoked",
    Pressed = "Pressed “{0}”",
    PressedKey = "Pressed {1} in “{0}”",
    Opened = "Opened “{0}”",
    TurnedOn = "Turned on “{0}”",
    TurnedOff = "Turned off “{0}”",
    Chose = "Chose “{0}”",
    SetTo = "Set “{0}” to “{1}”",
    Filled = "Filled “{0}”",
    Ran = "Ran “{0}”",
    RanWith = "Ran “{0}” ({1})",
    Observed = "Observed",
    PageSays = "The page says “{0}”",
    ViewShows = "{0} is showing",
    ViewMoved = "The view moved to {0}",
    NowOn = "It is now on",
    NowOff = "It is now off",
    NowOpen = "It is now open",
    NowClosed = "It is now closed",
    NowSelected = "It is now selected",
    TookValue = "The field took the value",
    NothingChanged = "Nothing changed on the page",
    Appeared = "Something new appeared",
    Disappeared = "Something left the page",
    PageChanged = "The page changed",
    ServerAccepted = "The server accepted it",
    Saved = "Saved",
    Stored = "The app has stored it",
    Unsaved = "Failed",
    NotStored = "The app did not store it",

    Done = "Done.",
    AlreadyDone = "It is already that way, so I changed nothing.",
    Unsure = "I am not sure. Did you mean one of these?",
    PartlyDone = "I got this far, and cannot tell whether that is all of it.",
    NoWay = "I found no way to do that here.",
    OnlyEnglish = "I only understand English.",
    StepLimit = "I reached the limit of steps for one request.",
    Stopped = "Stopped.",
    Stale = "The page changed under me, so I stopped. Ask again to go on.",
    NeedsConfirmation = "That needs your confirmation.",
    NeedsApproval = "That needs someone else’s approval. I have asked, and it will run if they give it.",
    LeftAlone = "All right, I left that alone.",
    Forbidden = "I may not do that: {0}.",
    SaveFailed = "The change did not go through, so I stopped.",
    Failed = "That did not work: {0}.",
    NotFound = "I did not find “{0}”.",
    Partial = "I did {0}. I did not do “{1}”.",
    NotSavedYet = "The change is not saved yet.",
    AppRefused = "That did not go through. The app says: {0}",
    AnswerUnclear = "I cannot tell whether that went through. The app says: {0}",
    Unanswered = "The app has not answered, so I cannot tell whether that went through. I have not sent it again.",
    DialogCancelled = "The browser’s question was cancelled, so that was not done.",
    TurnedBack = "The app turned “{0}” back, so that was not done.",
    FieldInvalid = "The app marks “{0}” as invalid, so that was not done.",
    NotShown = "The page does not show that change, so it may not have been saved.",
    SignedOut = "The app asks you to sign in, so that may not have been saved.",
    TakeYourTime = "Take your time. Nothing has changed.",
    NeedsValue = "What should “{0}” be?",
    Which = "Which one?",
    Paused = "Paused, since you took over.",
    GoOn = "Go on",

    Greeting = "Hello. Tell me what to do on this page, or ask me about it.",
    YouAreWelcome = "You are welcome.",
    Help = "I can open pages, change settings, fill in forms and tell you what a page says. Say “undo” to take a change back.",
    IsOn = "“{0}” is on.",
    IsOff = "“{0}” is off.",
    IsValue = "“{0}” is {1}.",
    IsEmpty = "“{0}” is empty.",
    IsHere = "“{0}” is here, in {1}.",
    Means = "“{0}”: {1}",
    Counted = "I count {1} in “{0}”, as it is shown here.",
    NoAnswer = "I did not find the answer to that in the app.",

    Undo = "Undo",
    Restored = "I put back {0}.",
    ChangedSince = "I left {0} alone, which has been changed since.",
    NotFoundAgain = "I could not find {0} again.",
    CannotUndo = "I cannot undo {0}.",
    NothingToUndo = "There is nothing to undo.",
    ShowMe = "Show me",
    Watching = "Do “{0}” by hand, and I will learn it.",
    StopShowing = "Stop showing",
    Learned = "I have learned “{0}”.",
    NothingShown = "I saw nothing that I could learn.",
    Lessons = "What you have taught me",
    Forget = "Forget",
    Replay = "Replay",
    Replayed = "Replayed every step.",
    ReplayStopped = "The replay stopped at step {0}: {1}.",
    ReplayTooOld = "This run is too far back to replay.",

    ConfirmPress = "Press “{0}”?",
    ConfirmKey = "Press {1} in “{0}”?",
    ConfirmFill = "Enter “{1}” in “{0}”?",
    ConfirmRun = "Run “{0}”?",
    ConfirmPlace = "In “{0}”.",
    ConfirmRepeat = "Usher has already done this once.",
    ConfirmGrave = "This may be hard to undo.",
    ConfirmUnknown = "Usher cannot tell whether this is easy to undo.",
    ConfirmWrite = "This changes something.",
    ConfirmDraft = "What you have typed here is not saved, and may be lost.",
    ConfirmWritten = "A language model wrote this text, so read it first.",
    Confirm = "Confirm",
    Cancel = "Cancel",

    AllowAgents = "Allow outside agents",
    AgentsConnecting = "Connecting for outside agents…",
    AgentsConnected = "Outside agents can use this tab",
    AgentActing = "{0} is using “{1}”…",
    AgentActed = "{0} used “{1}”",
    YourAssistant = "Your assistant",
    CutOff = "Cut off",
    Approvals = "Approvals",
    NoApprovals = "Nothing is waiting for approval.",
    ApprovalsFailed = "Approvals could not be loaded: {0}.",
    ApprovalTitle = "{0}",
    ApprovalPlace = "in {0}",
    AskedBy = "Asked by {0}",
    AskedByYou = "You asked, so someone else must approve",
    RiskRead = "changes nothing",
    RiskWrite = "changes data",
    RiskExternal = "has effects outside the app",
    RiskDestructive = "may be hard to undo",
    Until = "until {0}",
    Approve = "Approve",
    Deny = "Deny",
    Withdraw = "Withdraw",
    ApprovedAndRun = "“{0}” was approved, and has run.",
    WillNotRun = "“{0}” will not run.",
    AnswerFailed = "“{0}”: {1}.",
    YourKeys = "Your keys",
    KeyName = "Name of your agent",
    MakeKey = "Make a key",
    RevokeKey = "Revoke",
    KeyShownOnce = "Paste this into your MCP client. It holds the key, which is shown only this once.",
    ClientConfiguration = "Client configuration",
    Copy = "Copy",
    Copied = "Copied.",
    NotCopied = "The browser would not copy it. Select the text, and copy it yourself.",

    AuditRequests = "Requests",
    AuditRequest = "Request",
    AuditEmpty = "No agent’s action is recorded here.",
    AuditAskedFor = "Asked for “{0}”",
    AuditAskedWith = "Asked for “{0}” ({1})",
    AuditThroughChat = "{0}, through the chat",
    AuditThroughBrowser = "{0}, through their browser’s agent",
    AuditOutside = "{0}, an outside agent",
    AuditWho = "Who",
    AuditWhen = "When",
    AuditRecord = "Record",
    AuditApproval = "Approval",
    AuditApprovedBy = "Approved by {0}",
    AuditDeniedBy = "Denied by {0}",
    AuditConfirmed = "Confirmed at the screen",
    AuditNoApprovalNeeded = "None was needed",
    AuditCause = "Cause",
    AuditInput = "Input",
    AuditOutput = "Result",
    AuditChanges = "Changes",
    AuditBecame = "“{0}” became “{1}”",
    AuditIsNow = "“{0}” is now {1}",
    AuditIsUsable = "“{0}” can now be used",
    AuditAppeared = "“{0}” appeared",
    AuditWentAway = "“{0}” went away",
    AuditNewValue = "“{0}” has a new value, which the trace does not keep",
    AuditOnlyLooked = "It only showed something else",
    AuditBefore = "Before",
    AuditAfter = "After",
    AuditNoFrame = "No picture was recorded.",
}

/// A text with what goes into it. It is worded when it is shown, so a change of language reaches it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sentence(Option<Text>, Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
struct Part {
    text: String,
    /// It is Usher's or the server's English, and not the page's or the user's own words.
    is_english: bool,
}

impl Text {
    pub(crate) fn with<const N: usize>(self, parts: [&str; N]) -> Sentence {
        parts.into_iter().fold(self.into(), Sentence::verbatim)
    }

    /// With one part that the host may translate.
    pub(crate) fn about(self, english: &str) -> Sentence {
        Sentence::from(self).english(english)
    }
}

impl Sentence {
    /// One that was put into words earlier.
    pub fn worded(text: &str) -> Self {
        Self(None, Vec::new()).verbatim(text)
    }

    pub fn verbatim(mut self, text: &str) -> Self {
        self.1.push(Part { text: text.to_owned(), is_english: false });
        self
    }

    /// Adds a part that the host may translate.
    pub fn english(mut self, text: &str) -> Self {
        self.1.push(Part { text: text.to_owned(), is_english: true });
        self
    }
}

impl From<Text> for Sentence {
    fn from(text: Text) -> Self {
        Self(Some(text), Vec::new())
    }
}

/// One pass, so that braces in a label are never taken for a place to fill.
fn fill(template: &str, parts: &[String]) -> String {
    let mut pieces = template.split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |filled, piece| {
        let place = piece
            .split_once('}')
            .and_then(|(number, rest)| Some((parts.get(number.parse::<usize>().ok()?)?.as_str(), rest)));
        let (part, rest) = place.unwrap_or(("{", piece));
        filled + part + rest
    })
}

impl Usher {
    pub(crate) fn say(self, sentence: impl Into<Sentence>) -> String {
        self.word(sentence.into())
    }

    fn word(self, Sentence(text, parts): Sentence) -> String {
        let (texts, translate) =
            self.config.try_with_value(|config| (config.texts, config.translate)).unwrap_or_default();
        let translated = |Part { text, is_english }| {
            translate.filter(|_| is_english).and_then(|translate| translate.try_run(text.clone())?).unwrap_or(text)
        };
        let replaced = texts.and_then(|texts| texts.try_run(text?)?);
        fill(
            replaced.as_deref().or(text.map(Text::english)).unwrap_or("{0}"),
            &parts.into_iter().map(translated).collect::<Vec<_>>(),
        )
    }

    /// The same for a view, which then follows any signal that the host's texts read.
    pub(crate) fn text(self, text: Text) -> impl Fn() -> String + Copy {
        move || self.say(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_with_braces_stays_as_it_is() {
        assert_eq!(fill("{1} in “{0}” {2} {", &["{1}".into(), "Enter".into()]), "Enter in “{1}” {2} {");
    }
}
