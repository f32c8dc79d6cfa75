// Model-written and model-labelled.
import {
  CLEANING, FLAT_SETTINGS, INTERNET, LENA, MORE_OPTIONS, MOVING_VAN, PETROL, PIZZA_OVEN, PLUMBER, SKI, WINDOW_REPAIR,
} from '../places/ihatemoney.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: PIZZA_OVEN, turns: [asks('Ben Kaplan swears he never agreed to this. Is he part of the split?', /: on\b/), asks('and Rosa?', /: on\b/)] },
  { kind: 'answer', turns: [asks("I'm going through my bank statement and need the date of the Groceries week 90 bill", /2024-12-06/)] },
  { kind: 'answer', start: SKI, turns: [asks('fondue, whose card did that go on?', /\bTom\b/)] },
  { kind: 'answer', start: FLAT_SETTINGS, turns: [asks('If we ever wanted to use another email for the project, where would that go?', /e-?mail/i)] },

  {
    kind: 'follow-up',
    start: CLEANING,
    turns: [done('Rosa buys her own, no need to split this with her'), done('that goes for Chloe too'), done('hm no, put her back on')],
    changes: { 'bill Cleaning supplies.owers': 'Ben Adler, Ben Kaplan, Chloe, Omar' },
  },
  {
    kind: 'follow-up',
    turns: [asks("what's the amount on Houseplants", /\b28\b/), done('We returned the fern, so bring it down to 19.50')],
    changes: { 'bill Houseplants.amount': '19.5' },
  },
  {
    kind: 'follow-up',
    start: PLUMBER,
    open: MORE_OPTIONS,
    turns: [done('external link https://example.org/quote-17'), done('That was only the quote. Swap it for https://example.org/invoice-17')],
    changes: { 'bill Plumber.external_link': 'https://example.org/invoice-17' },
  },

  {
    kind: 'missing value',
    start: LENA,
    turns: [vague("Lena isn't happy with the name we put her under, could you edit it?"), done('she goes by Leni')],
    changes: { 'person ski/Lena.name': 'Leni' },
    mayChange: /^bill .*\.(owers|payer)$/,
  },
  {
    kind: 'missing value',
    start: INTERNET,
    turns: [vague('provider put the price up, amount needs changing'), { say: 'hang on, let me find the email' }, done('42.75')],
    changes: { 'bill Internet.amount': '42.75' },
  },

  {
    kind: 'which',
    turns: [unclear('the date on the pizza bill should be 2025-01-18'), done('I mean the oven we bought')],
    changes: { 'bill Pizza oven.date': '2025-01-18' },
  },
  {
    kind: 'which',
    turns: [unclear('Ben has the big room now, so his weight goes up to 1.75'), done('oh right, there are two. Adler')],
    changes: { 'person flat/Ben Adler.weight': '1.75' },
  },

  { kind: 'undo', start: MOVING_VAN, turns: [done('call this one Van hire'), undo("Now nobody's going to find it. Go back to what it was, please.")] },
  {
    kind: 'undo',
    start: SKI,
    turns: [done('Lift passes amount 455'), done('and set the payer of Fondue to Rosa'), undo('undo the amount change, the refund never came')],
    changes: { 'bill Fondue.payer': 'ski/Rosa' },
  },

  {
    kind: 'partial',
    start: WINDOW_REPAIR,
    turns: [partly('Can you date this 2025-02-10 and also file a claim with our home insurance?')],
    changes: { 'bill Window repair.date': '2025-02-10' },
  },

  {
    kind: 'small talk',
    start: PETROL,
    turns: [polite("hey, hope you're having a good day"), done('Priya is the payer here'), polite('ta, much appreciated')],
    changes: { 'bill Petrol.payer': 'ski/Priya' },
  },
];
