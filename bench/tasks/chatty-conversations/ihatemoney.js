// Model-written and model-labelled.
import {
  ELECTRICITY_MARCH, LENA, LIFT_PASSES, MOVING_VAN, PETROL, PIZZA_OVEN, PLUMBER, SKI, SKI_SETTLE, WINDOW_REPAIR,
} from '../places/ihatemoney.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', turns: [asks('Can you check who paid the internet bill?', /Ben Adler/), asks('how much was it?', /\b39\.90?\b/)] },
  { kind: 'answer', start: SKI_SETTLE, turns: [asks('how much does Tom owe in total', /\b290\.50?\b/)] },
  { kind: 'answer', start: MOVING_VAN, turns: [asks('It feels like ages ago. What date is on this bill?', /2023-03-17/)] },
  { kind: 'answer', start: SKI, turns: [asks("What's the name of this project in the settings?", /Ski trip/)] },

  {
    kind: 'follow-up',
    start: PIZZA_OVEN,
    turns: [done('The amount should be 159'), done('plus delivery, so 171.50')],
    changes: { 'bill Pizza oven.amount': '171.5' },
  },
  {
    kind: 'follow-up',
    start: PETROL,
    turns: [done('Tom came by train, so remove him from this bill'), done('same for Priya')],
    changes: { 'bill Petrol.owers': 'Lena, Rosa' },
  },
  {
    kind: 'follow-up',
    start: SKI,
    turns: [done('Please rename the Fondue bill to Dinner'), done('Make that Saturday dinner')],
    changes: { 'bill Fondue.what': 'Saturday dinner' },
  },

  {
    kind: 'missing value',
    start: ELECTRICITY_MARCH,
    turns: [vague("It wasn't Rosa who paid this, can you correct the payer?"), done('Ben Kaplan did')],
    changes: { 'bill Electricity March.payer': 'flat/Ben Kaplan' },
  },
  {
    kind: 'missing value',
    turns: [vague('update the amount on the water bill'), done('54.10')],
    changes: { 'bill Water.amount': '54.1' },
  },

  {
    kind: 'which',
    turns: [unclear('Set the payer of the pizza bill to Rosa'), done('pizza night')],
    changes: { 'bill Pizza night.payer': 'flat/Rosa' },
  },

  { kind: 'undo', start: WINDOW_REPAIR, turns: [done('change the date to 2025-02-12'), undo('no, it was right before. undo')] },
  { kind: 'undo', start: LENA, turns: [done("Lena's bringing her partner, so set her weight to 2"), undo('Plans changed! Could you put it back how it was?')] },

  {
    kind: 'partial',
    start: LIFT_PASSES,
    turns: [partly('Correct the amount to 512 and hire skis for all four of us')],
    changes: { 'bill Lift passes.amount': '512' },
  },

  { kind: 'small talk', start: PLUMBER, turns: [polite('Hi!'), vague('I need to change the date of this bill'), { say: 'no, leave it for now', reason: 'answered' }] },
];
