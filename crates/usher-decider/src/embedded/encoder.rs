//! Turns a text into vectors: MiniLM's own, and those of the top layers that were trained for user interfaces.

use std::{
    cell::{Cell, OnceCell},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use usher_core::DecisionRequest;
use usher_inference::{Model, Tensor};

use super::{
    direction::{Direction, WIDTH},
    download::ModelFiles,
    label_cache::{LabelCache, Owner},
    tokenizer::{END, START, Token, Tokenizer},
};
use crate::{DeciderError, language::words};

/// The most words of a text that keep a vector of their own.
const MAX_WORD_VECTORS: usize = 12;
/// The output of the last layer that the trained ones share with the base.
const SHARED_STATES: &str = "/encoder/layer.2/output/LayerNorm/Add_1_output_0";
const LAST_STATES: &str = "last_hidden_state";
/// The sum of each token's word vector and its position's.
const WORD_VECTORS: &str = "/embeddings/Add_1_output_0";
const TOP_STATES: &str = "/layers.2/finished/LayerNormalization_output_0";
/// The most tokens of a label, and of a request as the reader sees it.
pub(super) const MAX_TOKENS: usize = 46;
const MAX_GOAL_TOKENS: usize = 96;

pub(super) struct Embedding {
    pub base: Direction,
    pub meaning: Direction,
    /// Points at the meaning of the menu that this would lie behind.
    pub menu: Direction,
    /// Its polarity as a request, then as a label.
    polarity: Vec<f32>,
    /// Each word that carries weight, in its context.
    pub words: Vec<Direction>,
}

impl Embedding {
    /// How likely it is that this request wants the switch called `label` on.
    pub fn wants_on(&self, label: &Self) -> f32 {
        let logit: f32 =
            self.polarity.iter().zip(&label.polarity[label.polarity.len() / 2..]).map(|(a, b)| a * b).sum();
        (1.0 + (-logit).exp()).recip()
    }
}

/// A request, token by token.
pub(super) struct Gist {
    pub whole: Arc<Embedding>,
    pub tokens: Vec<Token>,
    /// For each token, the meaning of it and its neighbours.
    pub phrases: Vec<Direction>,
}

pub(super) struct Encoder {
    tokenizer: Tokenizer,
    base: Model,
    top: Model,
    labels: LabelCache<Embedding>,
}

/// The encoder, for the length of one decision.
pub(super) struct Session<'a> {
    encoder: &'a Encoder,
    is_abandoned: &'a AtomicBool,
    owner: Owner,
    tokens: Cell<u64>,
    /// Both models read the goal, and it is embedded once.
    goal: OnceCell<Gist>,
}

fn as_tokens(states: Vec<f32>) -> Tensor {
    Tensor::Floats(vec![1, states.len() / WIDTH, WIDTH], states)
}

impl Encoder {
    pub fn load(files: ModelFiles) -> Result<Self, String> {
        let read = |path| std::fs::read(path).map_err(|error| error.to_string());
        let tokenizer = Tokenizer::from_json(&read(files.tokenizer)?).map_err(|error| error.to_string())?;
        let top = Model::load(include_bytes!("../../weights/top_layers.onnx").to_vec())?;
        Ok(Self { tokenizer, base: Model::load(read(files.model)?)?, top, labels: LabelCache::new() })
    }

    pub fn session<'a>(&'a self, request: &DecisionRequest, is_abandoned: &'a AtomicBool) -> Session<'a> {
        Session { encoder: self, is_abandoned, owner: Owner::of(request), tokens: Cell::new(0), goal: OnceCell::new() }
    }

    fn run_base<const N: usize>(&self, ids: Vec<i32>, outputs: [&str; N]) -> Result<[Vec<f32>; N], String> {
        let (length, row) = (ids.len(), |numbers: Vec<i32>| Tensor::Integers(vec![1, numbers.len()], numbers));
        let inputs = vec![
            ("input_ids", row(ids)),
            ("attention_mask", row(vec![1; length])),
            ("token_type_ids", row(vec![0; length])),
        ];
        self.base.run(inputs, outputs)
    }

    fn states<const N: usize>(&self, tokens: &[Token], outputs: [&str; N]) -> Result<[Vec<f32>; N], String> {
        let ids = [START].into_iter().chain(tokens.iter().map(|token| token.id)).chain([END]);
        self.run_base(ids.collect(), outputs)
    }

    pub fn tokens(&self, text: &str, most: usize) -> Vec<Token> {
        self.tokenizer.tokens(text, most)
    }

    /// What the layers that are trained here take as their input.
    pub fn shared_states(&self, text: &str) -> Result<Tensor, String> {
        let [shared] = self.states(&self.tokens(text, MAX_TOKENS), [SHARED_STATES])?;
        Ok(as_tokens(shared))
    }

    /// One whole pass of the base model, to be timed.
    pub fn base_pass(&self, text: &str) -> Result<(), String> {
        self.states(&self.tokens(text, MAX_TOKENS), [LAST_STATES]).map(drop)
    }

    /// One text at a time: in a batch, a quantised model's output would depend on the other texts.
    fn embed(&self, text: &str, tokens: &[Token]) -> Result<(Embedding, Vec<f32>), String> {
        let [shared, last] = self.states(tokens, [SHARED_STATES, LAST_STATES])?;
        let [meaning, menu, polarity, states] =
            self.top.run(vec![("tokens", as_tokens(shared))], ["meaning", "menu", "polarity", TOP_STATES])?;
        let inner = || last.chunks(WIDTH).skip(1).zip(tokens.iter().map(|token| &token.word.start));
        let words = words(text).into_iter().filter(|word| word.weight == 1.0).take(MAX_WORD_VECTORS);
        let embedding = Embedding {
            base: Direction::of(last.chunks(WIDTH)),
            meaning: Direction::of(meaning.chunks(WIDTH)),
            menu: Direction::of(menu.chunks(WIDTH)),
            polarity,
            words: words
                .map(|word| Direction::of(inner().filter(|(_, at)| word.span.contains(at)).map(|(row, _)| row)))
                .collect(),
        };
        Ok((embedding, states))
    }
}

impl Session<'_> {
    fn embed(&self, text: &str, tokens: &[Token]) -> Result<(Embedding, Vec<f32>), DeciderError> {
        self.tokens.set(self.tokens.get() + tokens.len() as u64 + 2);
        self.embed_uncounted(text, tokens)
    }

    fn embed_uncounted(&self, text: &str, tokens: &[Token]) -> Result<(Embedding, Vec<f32>), DeciderError> {
        if self.is_abandoned.load(Ordering::Relaxed) {
            return Err(DeciderError::Deadline);
        }
        self.encoder.embed(text, tokens).map_err(DeciderError::Provider)
    }

    /// Embeds a user's words, which are not kept.
    pub fn request(&self, text: &str) -> Result<Arc<Embedding>, DeciderError> {
        Ok(Arc::new(self.embed(text, &self.tokens(text, MAX_TOKENS))?.0))
    }

    /// A session has one goal.
    pub fn gist(&self, goal: &str) -> Result<&Gist, DeciderError> {
        if let Some(gist) = self.goal.get() {
            return Ok(gist);
        }
        let tokens = self.tokens(goal, MAX_GOAL_TOKENS);
        let (whole, states) = self.embed(goal, &tokens)?;
        let states: Vec<&[f32]> = states.chunks(WIDTH).collect();
        let phrases =
            states.array_windows().map(|&[before, own, after]| Direction::of([before, own, own, after].into_iter()));
        Ok(self.goal.get_or_init(|| Gist { whole: Arc::new(whole), phrases: phrases.collect(), tokens }))
    }

    pub fn tokens(&self, text: &str, most: usize) -> Vec<Token> {
        self.encoder.tokens(text, most)
    }

    /// What the reader takes as its input for these tokens.
    pub fn word_vectors(&self, ids: Vec<i32>) -> Result<Tensor, String> {
        self.tokens.set(self.tokens.get() + ids.len() as u64);
        let [vectors] = self.encoder.run_base(ids, [WORD_VECTORS])?;
        Ok(as_tokens(vectors))
    }

    pub fn label(&self, text: &str) -> Result<Arc<Embedding>, DeciderError> {
        // Were it counted, the count would tell one user whether another has had this label on their screen.
        let embed = || Ok(self.embed_uncounted(text, &self.tokens(text, MAX_TOKENS))?.0);
        self.encoder.labels.get_or_make(&self.owner, text, embed)
    }

    /// How many tokens a word takes. A common English one takes one.
    pub fn pieces(&self, word: &str) -> usize {
        self.encoder.tokenizer.pieces(word)
    }

    /// The tokens that went through the model, but for those of labels, which are cached.
    pub fn tokens_read(&self) -> u64 {
        self.tokens.get()
    }
}
