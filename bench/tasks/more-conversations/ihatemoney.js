// Model-written and model-labelled.
import {
  CHALET, CHLOE, CLEANING, HOUSEPLANTS, LIFT_PASSES, MORE_OPTIONS, PIZZA_NIGHT, PRIYA, SKI, SKI_SETTINGS, SKI_STATISTICS, SPARE_KEYS, WATER,
} from '../places/ihatemoney.js';
import { asks, done, partly, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', turns: [asks('Remind me what the cleaning supplies cost?', /\b17\.35\b/), asks('who bought them', /Ben Kaplan/)] },
  { kind: 'answer', start: SKI_STATISTICS, turns: [asks('what were our expenses in March 2025', /\b1,?546\b/)] },
  { kind: 'answer', start: SKI_SETTINGS, turns: [asks('Which email address is this project registered with, please?', /rosa@example\.org/)] },
  { kind: 'answer', start: WATER, open: MORE_OPTIONS, turns: [asks("I don't get the External link box, what is it meant for?", /external document/)] },

  {
    kind: 'follow-up',
    start: PIZZA_NIGHT,
    turns: [done("Omar wasn't there that night, take him off this bill"), done('Rosa too')],
    changes: { 'bill Pizza night.owers': 'Ben Adler, Ben Kaplan, Chloe' },
  },
  {
    kind: 'follow-up',
    start: LIFT_PASSES,
    turns: [done('Change the date to 2025-03-18'), done('Ah, I misread the ticket. It was 2025-03-19.')],
    changes: { 'bill Lift passes.date': '2025-03-19' },
  },
  {
    kind: 'follow-up',
    start: PRIYA,
    turns: [done('rename her to Priya Shaw'), done('typo! Priya Shah')],
    changes: { 'person ski/Priya.name': 'Priya Shah' },
    mayChange: /^bill .*\.(owers|payer)$/,
  },

  {
    kind: 'missing value',
    start: CHALET,
    open: MORE_OPTIONS,
    turns: [vague("I'd like to put an external link on this bill"), done('here you go: https://example.org/chalet-invoice')],
    changes: { 'bill Chalet.external_link': 'https://example.org/chalet-invoice' },
  },
  {
    kind: 'missing value',
    start: SPARE_KEYS,
    turns: [vague('fix the date'), done('2023-04-02')],
    changes: { 'bill Spare keys.date': '2023-04-02' },
  },

  {
    kind: 'which',
    start: CLEANING,
    turns: [unclear("Ben was away that month, so don't split this one with him"), done('Adler, sorry')],
    changes: { 'bill Cleaning supplies.owers': 'Ben Kaplan, Chloe, Omar, Rosa' },
  },

  { kind: 'undo', start: WATER, open: MORE_OPTIONS, turns: [done('bill type reimbursement'), undo('whoops, wrong bill. undo')] },
  { kind: 'undo', start: HOUSEPLANTS, turns: [done('Could you leave Chloe out of this one?'), undo("She says she's happy to chip in after all, so please revert that.")] },

  {
    kind: 'partial',
    start: CHLOE,
    turns: [partly("Put Chloe's weight at 1.5 and text her to let her know")],
    changes: { 'person flat/Chloe.weight': '1.5' },
  },

  { kind: 'small talk', start: SKI, turns: [vague('I want to change how much the Chalet bill was'), { say: "actually don't bother, I can't find the receipt", reason: 'answered' }] },
];
