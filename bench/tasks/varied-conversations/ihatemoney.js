// Model-written and model-labelled.
import {
  BEN_ADLER, FLAT_SETTINGS, GROCERIES_90, GROCERIES_93, INTERNET, LIFT_PASSES, MOVING_VAN, PIZZA_NIGHT, PIZZA_OVEN, SKI, SKI_STATISTICS,
  SPARE_KEYS,
} from '../places/ihatemoney.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', turns: [asks('who covered groceries week 92?', /\bChloe\b/), asks('and what did it cost', /\b58\b/)] },
  { kind: 'answer', start: SKI_STATISTICS, turns: [asks("What's Rosa's balance right now?", /\b513\.50?\b/)] },
  { kind: 'answer', start: GROCERIES_90, turns: [asks('when is this bill from', /2024-12-06/), asks('Is Omar sharing it?', /: on\b/)] },
  { kind: 'answer', start: FLAT_SETTINGS, turns: [asks("There's a box called New private code and I don't want to break anything. What's it for?", /new code if you want to change it/)] },

  {
    kind: 'follow-up',
    start: SPARE_KEYS,
    turns: [done('make this bill 27.50'), done('forgot the key ring, 29')],
    changes: { 'bill Spare keys.amount': '29' },
  },
  {
    kind: 'follow-up',
    start: LIFT_PASSES,
    turns: [done('Lena has a season pass, so drop her from this bill.'), done('Tom has one too, drop him as well')],
    changes: { 'bill Lift passes.owers': 'Priya, Rosa' },
  },
  {
    kind: 'follow-up',
    turns: [done('rename the Plumber bill to Sink repair'), done('or rather Kitchen sink leak')],
    changes: { 'bill Plumber.what': 'Kitchen sink leak' },
  },

  {
    kind: 'missing value',
    start: GROCERIES_93,
    turns: [vague('wrong payer on this one, pls fix'), done('omar')],
    changes: { 'bill Groceries week 93.payer': 'flat/Omar' },
  },
  {
    kind: 'missing value',
    start: INTERNET,
    turns: [vague('Could you move this bill to another date?'), done('The statement says 2025-03-24')],
    changes: { 'bill Internet.date': '2025-03-24' },
  },

  {
    kind: 'which',
    start: PIZZA_OVEN,
    turns: [unclear('untick Ben, he never uses it'), done('kaplan')],
    changes: { 'bill Pizza oven.owers': 'Ben Adler, Chloe, Omar, Rosa' },
  },
  {
    kind: 'which',
    turns: [unclear('Rename the electricity bill to Power and gas'), done('the one for February')],
    changes: { 'bill Electricity February.what': 'Power and gas' },
  },

  { kind: 'undo', start: BEN_ADLER, turns: [done('give him a weight of 1.25'), undo("he's not having it, lol. undo")] },
  {
    kind: 'undo',
    start: PIZZA_NIGHT,
    turns: [done('The total was 51, update it please'), done('Set the payer of the Water bill to Chloe'), undo('Scrap that last change, put it back.')],
    changes: { 'bill Pizza night.amount': '51' },
  },

  {
    kind: 'partial',
    start: MOVING_VAN,
    turns: [partly('put the amount up to 245 and leave the van company a review')],
    changes: { 'bill Moving van.amount': '245' },
  },

  {
    kind: 'small talk',
    start: SKI,
    turns: [polite('evening!'), asks('what did the fondue set us back?', /\b96\b/), polite('ok great, thank u')],
  },
];
