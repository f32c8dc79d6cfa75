// Model-written and model-labelled.
import {
  CHALET, ELECTRICITY_MARCH, FONDUE, GROCERIES_93, GROCERIES_94, MORE_OPTIONS, PIZZA_NIGHT, PRIYA, SKI, SKI_SETTINGS,
  SKI_STATISTICS, SPARE_KEYS,
} from '../places/ihatemoney.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', turns: [asks('I want to thank whoever paid for Electricity March. Who was it?', /\bRosa\b/), asks('what about the Internet one', /Ben Adler/)] },
  { kind: 'answer', start: SKI_STATISTICS, turns: [asks('tom balance?', /\b290\.50?\b/), asks("and Lena's", /\b316\.50?\b/)] },
  { kind: 'answer', start: SKI_SETTINGS, turns: [asks('An old classmate still knows our private code. Where can I put in a new one?', /New private code/i)] },
  { kind: 'answer', start: PIZZA_NIGHT, turns: [asks("Omar wants to know if he's being charged for this. Is he?", /: on\b/)] },

  {
    kind: 'follow-up',
    start: SKI,
    turns: [asks('who is listed as paying for the petrol', /\bLena\b/), done("That's not right, she only drove. Change it to Tom")],
    changes: { 'bill Petrol.payer': 'ski/Tom' },
  },
  {
    kind: 'follow-up',
    turns: [done('The landlord went halves with us on the Plumber bill, so set its amount to 60'), done('and Houseplants to 14')],
    changes: { 'bill Plumber.amount': '60', 'bill Houseplants.amount': '14' },
  },
  {
    kind: 'follow-up',
    start: CHALET,
    turns: [done("Priya's staying at her aunt's and shouldn't pay for this"), done('so is Tom, take him off'), done("ah, there's no bed for him there. add him back")],
    changes: { 'bill Chalet.owers': 'Lena, Rosa, Tom' },
  },

  {
    kind: 'missing value',
    start: GROCERIES_94,
    turns: [vague('My shampoo got lumped in with this shop, so the amount has to be changed'), done('without it we get 23.85')],
    changes: { 'bill Groceries week 94.amount': '23.85' },
  },
  {
    kind: 'missing value',
    start: SKI,
    turns: [vague("Someone else is coming along on the trip! Can you add them as a participant?"), done('Her name is Ingrid')],
    changes: { 'person ski/Ingrid.name': 'Ingrid' },
    mayChange: /^person ski\/Ingrid\./,
  },

  {
    kind: 'which',
    turns: [unclear('Ben wants to show up as Benny, rename him'), done('Kaplan does')],
    changes: { 'person flat/Ben Kaplan.name': 'Benny' },
    mayChange: /^bill .*\.(owers|payer)$/,
  },

  {
    kind: 'undo',
    start: ELECTRICITY_MARCH,
    open: MORE_OPTIONS,
    turns: [done('Add https://example.org/meter-reading as the external link'), undo('oh no, that page has my bank details on it. undo!')],
  },
  {
    kind: 'undo',
    start: GROCERIES_93,
    turns: [done('name it Barbecue shopping'), done('amount of the Internet bill is 46.20'), undo('Keep the rest, but please undo the amount change')],
    changes: { 'bill Groceries week 93.what': 'Barbecue shopping' },
  },
  {
    kind: 'undo',
    start: SPARE_KEYS,
    turns: [done('Omar lent me the cash but I was the one who paid. Payer should be Rosa'), undo("hm, that messes up what I owe him. let's reverse that")],
  },

  {
    kind: 'partial',
    start: FONDUE,
    turns: [partly("Rosa skipped dinner so take her off this, and ring the restaurant to ask if they've found my scarf")],
    changes: { 'bill Fondue.owers': 'Lena, Priya, Tom' },
  },

  {
    kind: 'small talk',
    start: PRIYA,
    turns: [polite('Good morning to you'), done('she has both kids with her, so her weight is 3'), polite("brilliant, that's all I needed, thanks")],
    changes: { 'person ski/Priya.weight': '3' },
  },
];
