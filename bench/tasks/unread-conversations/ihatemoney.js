// Model-written and model-labelled.
import { CHLOE, FONDUE, HOUSEPLANTS, LENA, LIFT_PASSES, MOVING_VAN, PIZZA_OVEN, PLUMBER, SKI, WATER } from '../places/ihatemoney.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: LIFT_PASSES, turns: [asks('Is Priya chipping in for these?', /: on\b/), asks('how about Tom', /: on\b/)] },
  { kind: 'answer', turns: [asks("I'm going through my bank statement. What date is on Groceries week 90?", /2024-12-06/)] },
  { kind: 'answer', turns: [asks('remind me who bought the spare keys', /\bOmar\b/)] },
  { kind: 'answer', start: SKI, turns: [asks('Too many people know our private code by now. Where would I go to set a new one?', /private code/i)] },

  {
    kind: 'follow-up',
    start: SKI,
    turns: [done("Tom's bringing his partner, so his weight should be 2"), done('same for Priya')],
    changes: { 'person ski/Tom.weight': '2', 'person ski/Priya.weight': '2' },
  },
  {
    kind: 'follow-up',
    turns: [done('Water bill amount: 63.45'), done('and Internet to 41.99')],
    changes: { 'bill Water.amount': '63.45', 'bill Internet.amount': '41.99' },
  },
  {
    kind: 'follow-up',
    start: HOUSEPLANTS,
    turns: [done('We actually got these on 2025-02-08, can you fix the date?'), done('ugh, I was looking at the wrong receipt. make it 2025-02-01')],
    changes: { 'bill Houseplants.date': '2025-02-01' },
  },

  {
    kind: 'missing value',
    start: LENA,
    turns: [vague('she wants to be listed under a different name'), done('Lena Vogt')],
    changes: { 'person ski/Lena.name': 'Lena Vogt' },
    mayChange: /^bill .*\.(owers|payer)$/,
  },
  {
    kind: 'missing value',
    start: PLUMBER,
    turns: [vague('The final invoice came in, so the amount has to be updated.'), { say: 'hang on, just opening it' }, done('ok it says 187.35')],
    changes: { 'bill Plumber.amount': '187.35' },
  },

  {
    kind: 'which',
    turns: [unclear('the pizza bill should be 73.80'), done('the night, sorry')],
    changes: { 'bill Pizza night.amount': '73.8' },
  },

  { kind: 'undo', start: PIZZA_OVEN, turns: [done("Rosa shouldn't be paying towards this, uncheck her"), undo('wait, she did agree to it. reverse that')] },
  {
    kind: 'undo',
    start: FONDUE,
    turns: [done('call this Fondue and wine'), done('amount 118'), undo('Could you undo the amount change? The wine was already counted.')],
    changes: { 'bill Fondue.what': 'Fondue and wine' },
  },
  { kind: 'undo', start: CHLOE, turns: [done('Show her as Coco from now on'), undo("nobody knows who that is haha, go back to what it was")] },

  {
    kind: 'partial',
    start: WATER,
    turns: [partly('Set the date to 2025-04-02 and phone the water company about the meter')],
    changes: { 'bill Water.date': '2025-04-02' },
  },

  {
    kind: 'small talk',
    start: MOVING_VAN,
    turns: [polite("hey, how's it going"), done('leave Ben Adler off this one, he drove his own stuff over'), polite("you're a star, bye for now")],
    changes: { 'bill Moving van.owers': 'Ben Kaplan, Chloe, Omar, Rosa' },
  },
];
