// Model-written and model-labelled.
import {
  BEN_KAPLAN, CHALET, CLEANING, ELECTRICITY_FEBRUARY, GROCERIES_94, GROCERIES_96, MOVING_VAN, PETROL, SKI, SKI_SETTINGS, SKI_STATISTICS,
  SPARE_KEYS,
} from '../places/ihatemoney.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', turns: [asks('what did the houseplants come to?', /\b28\b/), asks('and when was that', /2025-01-31/)] },
  { kind: 'answer', start: SKI_STATISTICS, turns: [asks('How much has Lena paid so far?', /\b70\b/)] },
  { kind: 'answer', start: SPARE_KEYS, turns: [asks('is chloe included in this one', /: on\b/), asks("who's down as the payer?", /\bOmar\b/)] },
  { kind: 'answer', start: SKI_SETTINGS, turns: [asks("I'm a bit confused by this page. What is Current private code for?", /existing private code to edit project/)] },

  {
    kind: 'follow-up',
    start: GROCERIES_96,
    turns: [done('it came to 36.20, please fix the amount'), done('swapped the digits, 32.60')],
    changes: { 'bill Groceries week 96.amount': '32.6' },
  },
  {
    kind: 'follow-up',
    start: MOVING_VAN,
    turns: [done("Chloe hadn't moved in yet, so take her out of the split"), done('Omar as well')],
    changes: { 'bill Moving van.owers': 'Ben Adler, Ben Kaplan, Rosa' },
  },
  {
    kind: 'follow-up',
    start: SKI,
    turns: [done('Put Tom as the payer of the Lift passes bill'), done('no sorry, Lena')],
    changes: { 'bill Lift passes.payer': 'ski/Lena' },
  },

  {
    kind: 'missing value',
    start: CLEANING,
    turns: [vague('can we call this bill something else'), done('Mop and bucket')],
    changes: { 'bill Cleaning supplies.what': 'Mop and bucket' },
  },
  {
    kind: 'missing value',
    start: SKI,
    turns: [vague('The Fondue bill has the wrong date on it. Please correct it.'), done('should be 2025-03-22')],
    changes: { 'bill Fondue.date': '2025-03-22' },
  },

  {
    kind: 'which',
    start: ELECTRICITY_FEBRUARY,
    turns: [unclear('change the payer to Ben'), done("It's Ben Adler")],
    changes: { 'bill Electricity February.payer': 'flat/Ben Adler' },
  },
  {
    kind: 'which',
    turns: [unclear('get rid of the groceries bill, it was entered by mistake'), done('week 95')],
    changes: { 'bill Groceries week 95.what': null },
    mayChange: /^bill Groceries week 95\./,
  },

  { kind: 'undo', start: BEN_KAPLAN, turns: [done('he was only here half the month, weight 0.5'), undo('nope, undo that')] },
  {
    kind: 'undo',
    start: CHALET,
    turns: [done('Make the amount 960'), done('Change the date of the Petrol bill to 2025-03-09'), undo('Hold on, please undo the last one.')],
    changes: { 'bill Chalet.amount': '960' },
  },

  {
    kind: 'partial',
    start: PETROL,
    turns: [partly('rename this to Petrol and tolls, then book the car in for a service')],
    changes: { 'bill Petrol.what': 'Petrol and tolls' },
  },

  {
    kind: 'small talk',
    start: GROCERIES_94,
    turns: [polite('hiya'), vague('someone else paid for this, change the payer'), { say: "you know what, forget it, I'll ask them first", reason: 'answered' }],
  },
];
