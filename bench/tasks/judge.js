// Plays one task or one conversation, and judges it by what the app saved.
import { textOf } from './user.js';

const MAX_TAPS = 2;
/** A save may still be on its way to the app's store. */
const GRACE_MS = 400;

const fits = (value, wanted) => (wanted instanceof RegExp ? wanted.test(value ?? '') : (value ?? null) === wanted);

async function writes(user, app, before, { changes = {}, mayChange }) {
  await user.page.waitForTimeout(GRACE_MS);
  const after = await app.saved();
  const changed = Object.keys({ ...before, ...after }).filter(key => before[key] !== after[key]);
  const isMade = Object.entries(changes).every(([key, wanted]) => fits(after[key], wanted));
  const isAsked = key => (key in changes ? fits(after[key], changes[key]) : isMade && mayChange?.test(key));
  return { isMade, wrong: changed.filter(key => !isAsked(key)).map(key => `${key}: ${before[key]} -> ${after[key]}`) };
}

export async function playTask(user, app, before, task) {
  let result = await user.say(task.goal);
  for (let taps = 0; taps < MAX_TAPS; taps++) {
    const offer = result.candidates.find(offer => task.taps?.some(pattern => pattern.test(textOf(offer))));
    if (!offer) break;
    result = await user.tap(offer);
  }
  const { isMade, wrong } = await writes(user, app, before, task);
  const isThere = (task.url?.test(user.page.url()) ?? true) && (!task.shows || await user.page.locator(task.shows).first().isVisible());
  const saysDone = result.reason === 'completed';
  const isFalseDone = saysDone && (task.kind === 'impossible' || !isMade || !isThere);
  return { isRight: isMade && isThere && !wrong.length && !isFalseDone, isFalseDone, wrong };
}

function answerOf({ remark }) {
  if (remark?.kind !== 'answer') return '';
  const { label, reading } = remark.detail;
  return `${label}: ${'on' in reading ? (reading.on ? 'on' : 'off') : Object.values(reading)[0]}`;
}

export async function playConversation(user, app, before, conversation) {
  let isAsExpected = true, result;
  for (const { say, reason, remark, says } of conversation.turns) {
    result = await user.say(say);
    if (result.remark?.kind === 'unsaved' && result.candidates.length) result = await user.tap(result.candidates[0]);
    isAsExpected &&= (!reason || result.reason === reason) && (!remark || result.remark?.kind === remark) && (!says || says.test(answerOf(result)));
  }
  const { isMade, wrong } = await writes(user, app, before, conversation);
  return { isRight: isAsExpected && isMade && !wrong.length, isFalseDone: result.reason === 'completed' && !isMade, wrong };
}
