/** One thing on the page that a person can operate. It never holds a field's value. */
export interface Control {
  /** A handle that means this control and never another. */
  id: string;
  role: string;
  name: string;
  description: string;
  disabled: boolean;
  editable: boolean;
  checked?: boolean;
  expanded?: boolean;
  selected?: boolean;
  pressed?: boolean;
  current?: boolean;
  /** The names of its enclosing landmarks, dialogs, groups and rows, outermost first. */
  within?: string[];
  /** What an unnamed control seems to be, or the text on a field that is named otherwise. */
  hint?: string;
  /** The role or the hint is a guess. */
  guessed?: boolean;
  /** The labels of a select's options. */
  options?: string[];
  /** In a request: the controls that are known to lie behind this link, tab or menu. */
  behind?: string[];
}

export interface ViewContext {
  view: string;
  location: string;
}

export interface InspectorOptions {
  root: () => Element | null | undefined;
  /** A selector for what to hide, as `data-usher-ignore` does. */
  exclude?: string;
}

/** Proof that a handler was invoked, not that anything was saved. */
export interface Receipt {
  id: string;
  action: 'click' | 'fill';
  role: string;
  name: string;
}

export interface Inspector {
  inspect(): Control[];
  context(): ViewContext;
  /** Clicks, or fills when given a value. A stale handle rejects with an error named `StaleError`. The caller owns confirmation. */
  execute(id: string, value?: string): Promise<Receipt>;
}

export function createInspector(options: InspectorOptions): Inspector;

export interface DecisionRequest {
  goal: string;
  request?: string;
  mode?: 'task' | 'step';
  action?: 'click' | 'fill';
  history?: string[];
  context?: ViewContext;
  controls: Control[];
  canFill?: boolean;
  valueNames?: string[];
}

/** Where a field's value comes from: the goal's own words, an option, one of the host's values, or a number converted from the goal. */
export type Fill = { span: string } | { option: string } | { named: string } | { amount: { said: string; number: string } } | { written: string };

export interface Decision {
  outcome: 'selected' | 'completed' | 'abstained';
  target?: string;
  probability: number;
  suitabilityProbability?: number;
  fill?: Fill;
  candidates?: { target: string; probability: number; fill?: Fill }[];
  /** The ids of the target and the candidates that a model judges harmless. Any other that may write waits for `confirm`. */
  harmless?: string[];
  model?: string;
  elapsedMs?: number;
  inputTokens?: number;
  outputTokens?: number;
  costUsd?: number;
  costSource?: 'provider' | 'estimated' | 'unavailable';
}

export type Decide = (request: DecisionRequest, signal?: AbortSignal) => Decision | Promise<Decision>;

/** A `decide` function that posts to a decision endpoint. It rejects on any HTTP error. */
export function createHttpDecider(url: string | URL): Decide;

export interface GateOptions {
  /** Waits for the app's pending work. The default watches requests, navigation and the DOM. */
  settle?: (signal: AbortSignal) => unknown;
  /** Asks the user. Only `true` is a yes. */
  confirm?: (control: Control, signal: AbortSignal) => boolean | Promise<boolean>;
  confirmEveryWrite?: boolean;
}

export interface UsherOptions extends InspectorOptions, GateOptions {
  decide: Decide;
  /** Shows the target before it is invoked. See `createCursorGuide`. */
  beforeAction?: (target: Element, signal: AbortSignal) => unknown;
  /** An opaque name for the signed-in user, under which the map and the picks outlive the tab. Any other user's are removed. */
  user?: string;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** From 1 to 16. The default is 12. Looking around does not count. */
  maxSteps?: number;
  /** Selects fill mode, even when empty. It never leaves the browser. */
  value?: string;
  /** Values by what they are for. Only the names leave the browser. */
  values?: Record<string, string>;
}

export type Reason = 'completed' | 'answered' | 'abstained' | 'limit' | 'cancelled' | 'stale' | 'confirmation-required' | 'denied';

/** What the page shows in answer to a question. */
export type Reading = { on: boolean } | { value: string } | { count: number } | { place: string } | { meaning: string } | { worded: string };

/** A sign that an action did not take: the app's own error, or what else went wrong. */
export type Trouble = { said: string } | { unclear: string } | { turnedBack: string } | { invalid: string } | 'requestFailed' | 'unanswered' | 'dialogCancelled' | 'notShown' | 'signedOut';

/** What there is to tell the user. */
export type Remark =
  | { kind: 'foreign' | 'noAnswer' | 'which' | 'unsaved' | 'nothingToUndo' }
  | { kind: 'courtesy'; detail: 'greeting' | 'thanks' | 'help' | 'neverMind' | 'notYet' }
  | { kind: 'answer'; detail: { label: string; row: string; reading: Reading; control?: string } }
  /** The name of the field whose value the next `run` is to give, or of the record that was not found. */
  | { kind: 'needsValue' | 'notFound'; detail: string }
  | { kind: 'trouble'; detail: Trouble }
  | { kind: 'partial'; detail: { done: string[]; left: string; isUnsaved: boolean } }
  | { kind: 'undone'; detail: Record<'restored' | 'changedSince' | 'missing' | 'lasting', string[]> };

export interface RunResult {
  reason: Reason;
  remark?: Remark;
  /** The number to `undo` it by, if it made changes that can be undone. */
  turn?: number;
  /** `Runtime.replay` accepts these. */
  actions: LogEntry[];
  /** After an unsure abstention, up to three controls to `pick` from, each with the value that it would be given. */
  candidates: (Control & { value?: string })[];
}

export interface Usher {
  /** Rejects with a `DeciderError`, `ActionError`, `BusyError` or `RangeError`. A failure is never an abstention. */
  run(goal: string, options?: RunOptions): Promise<RunResult>;
  /** Goes on with the latest run through one of its candidates, and remembers the pick. */
  pick(id: string, options?: { signal?: AbortSignal }): Promise<RunResult>;
  /** Goes on with a run whose last action has just loaded this page, if there is one. Its `values` were not stored. */
  resume(options?: Pick<RunOptions, 'signal' | 'values'>): Promise<RunResult | undefined>;
  /** Puts back the switches, options and fields that a run changed. */
  undo(turn: number, options?: { signal?: AbortSignal }): Promise<RunResult>;
  forgetPicks(): void;
}

export function createUsher(options: UsherOptions): Usher;

/** Removes every map, pick, conversation and interrupted run from this browser. Call it when the user signs out. */
export function forgetUser(): void;

/** CSS pixels, relative to the viewport. */
export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface FrameNode {
  /** An explicit id, else the action's id, else a key, else a path such as `node:0.2`. */
  id: string;
  role: string;
  name: string;
  description?: string;
  path: number[];
  bounds: Bounds;
  hitTarget: Bounds;
  visible: boolean;
  enabled: boolean;
  focusable: boolean;
  interactive: boolean;
  editable?: boolean;
  state?: Partial<Record<'disabled' | 'readOnly' | 'checked' | 'expanded' | 'selected' | 'pressed' | 'current', boolean>>;
  actionId?: string;
  within?: string[];
  hint?: string;
  guessed?: boolean;
  options?: string[];
  effect: 'navigation' | 'safe' | 'write' | 'consequential' | 'guarded';
  href?: string;
  /** A digest of the record that it acts on. */
  record: number;
  /** The host's key for that record: the nearest `data-usher-key`. */
  key?: string;
  /** What Enter in this field can do when it submits a form, and the id of the action or button that it sets off. */
  submitEffect?: FrameNode['effect'];
  submitAction?: string;
  /** The id that it claims, when another element claims it too. */
  claimedId?: string;
}

export interface FrameAction {
  id: string;
  kind: 'navigate' | 'open' | 'select' | 'input' | 'submit' | 'approve' | 'reject' | 'mutate' | 'export' | 'custom';
  risk: 'read' | 'write' | 'external' | 'destructive';
  requiresConfirmation: boolean;
  enabled: boolean;
  bounds: Bounds;
}

export interface Frame {
  id: string;
  route: string;
  createdAt: string;
  context: ViewContext;
  rootBounds: Bounds;
  nodes: FrameNode[];
  actions: FrameAction[];
  /** Ids that several elements claim. Those elements get path ids instead. */
  duplicateIds?: string[];
  /** A modal is open, so whatever lies behind it is left out. */
  modal?: boolean;
}

export interface LogEntry {
  /** It holds any value that was entered, so a log is as private as the page. */
  command: 'click' | 'focus' | { fill: string } | { type: string } | { key: string };
  targetId: string;
  target?: FrameNode;
  status: 'completed' | 'not_found' | 'stale' | 'disabled' | 'confirmation_required' | 'denied' | 'failed';
  error?: string;
  confirmed?: boolean;
  frameBefore?: Frame;
  frameAfter?: Frame;
}

export interface Replay {
  completed: boolean;
  actions: LogEntry[];
  /** The first step that no longer fits, and why. */
  stopped?: { step: number; reason: string };
}

export interface RuntimeOptions extends InspectorOptions, GateOptions {
  /** Names the screen in frames. The default is the page's path. */
  route?: string;
}

/** Each command sends its events at once, and resolves with its log entry when the page has settled. A refusal is an entry too. */
export interface Runtime {
  inspect(): Frame;
  snapshot(): Frame;
  click(id: string): Promise<LogEntry>;
  focus(id: string): Promise<LogEntry>;
  /** Appends to the field's value. */
  type(id: string, text: string): Promise<LogEntry>;
  /** Presses a key such as `Enter` or `Shift+Tab` in the control that has the focus. */
  key(key: string): Promise<LogEntry>;
  key(id: string, key: string): Promise<LogEntry>;
  /** The latest 100 commands, oldest first. */
  getActionLog(): LogEntry[];
  replay(log: LogEntry[]): Promise<Replay>;
}

export function createRuntime(options: RuntimeOptions): Runtime;

export interface FrameDiff {
  route?: string;
  view?: string;
  added: FrameNode[];
  removed: FrameNode[];
  changed: { before: FrameNode; after: FrameNode }[];
}

/** A frame as compact text, one line for each node. */
export function formatFrame(frame: Frame): string;
/** What changed in meaning. Scrolling and layout are no change. */
export function diffFrames(before: Frame, after: Frame): FrameDiff;
/** The same as compact text. */
export function formatDiff(before: Frame, after: Frame): string;

export interface Finding {
  kind: 'unnamed' | 'ambiguous' | 'unreachable';
  id: string;
  role: string;
  name: string;
  remedy: string;
}

/** What an agent or a screen reader cannot use. */
export function auditLabels(root: Element | (() => Element)): Finding[];

/** The role and name exactly as the specifications give them. The name may hold a field's value. */
export function describe(element: Element): { role: string; name: string };

/** Moves `view` into `outlet` with its state, and returns the function that moves it back. */
export function embedView(view: Element, outlet: Element): () => void;

/** A `beforeAction` that moves `cursor` to the target. Fix the cursor at the viewport's origin, with `pointer-events: none`. */
export function createCursorGuide(cursor: HTMLElement): (target: Element, signal?: AbortSignal) => Promise<void>;
