// Model-written and model-labelled.
import { FLAT_SETTINGS, FONDUE, INTERNET, OMAR, PLUMBER, SKI, TOM, WINDOW_REPAIR } from '../places/ihatemoney.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', turns: [asks('How much was the plumber?', /\b120\b/)] },
  { kind: 'answer', turns: [asks('who paid for pizza night', /Chloe/), asks('and the pizza oven?', /Omar/)] },
  { kind: 'answer', turns: [asks('When was the window repair?', /2025-02-07/)] },
  { kind: 'answer', start: SKI, turns: [asks('how many bills do we have', /\b4\b/)] },
  { kind: 'answer', start: SKI, turns: [asks("What's Priya's balance?", /\b93\.50?\b/)] },
  { kind: 'answer', start: SKI, turns: [asks('On the settle page, how much does Lena have to pay?', /\b316\.50?\b/)] },
  { kind: 'answer', start: FLAT_SETTINGS, turns: [asks('Is project history enabled?', /: on\b/), asks('whats the default currency', /No Currency/i)] },
  { kind: 'answer', start: FLAT_SETTINGS, turns: [asks('What is the default currency setting for?', /currency conversion/)] },
  { kind: 'answer', start: FLAT_SETTINGS, turns: [asks('where can i rename the project?', /Project name/i)] },
  { kind: 'answer', start: FONDUE, turns: [asks('Is Lena ticked on this bill?', /: on\b/), asks('Who paid it?', /\bTom\b/)] },

  { kind: 'follow-up', start: PLUMBER, turns: [done('change the amount to 135'), done('no, make it 153')], changes: { 'bill Plumber.amount': '153' } },
  { kind: 'follow-up', start: INTERNET, turns: [done('Chloe paid this one, please change it'), done('Sorry, I meant Omar')], changes: { 'bill Internet.payer': 'flat/Omar' } },
  { kind: 'follow-up', start: FONDUE, turns: [done('Untick Lena'), done('oh she did eat, tick her again')] },
  { kind: 'follow-up', start: OMAR, turns: [done('weight 2'), done('make that 3')], changes: { 'person flat/Omar.weight': '3' } },
  { kind: 'follow-up', turns: [done('Switch the language to Deutsch'), done('Actually, français')], changes: { 'preferences.language': 'fr' } },
  { kind: 'follow-up', start: SKI, turns: [done('Set the amount of the Petrol bill to 75'), done('Just found the receipt, it should be 78.40')], changes: { 'bill Petrol.amount': '78.4' } },

  { kind: 'missing value', start: WINDOW_REPAIR, turns: [vague('The amount is wrong, can you change it?'), done('82.50')], changes: { 'bill Window repair.amount': '82.5' } },
  { kind: 'missing value', start: FONDUE, turns: [vague('change who paid'), done('it was Priya')], changes: { 'bill Fondue.payer': 'ski/Priya' } },
  { kind: 'missing value', start: TOM, turns: [vague("Change Tom's weight"), done('2 please')], changes: { 'person ski/Tom.weight': '2' } },
  { kind: 'missing value', start: SKI, turns: [vague('add a participant'), done('Marco')], changes: { 'person ski/Marco.name': 'Marco' }, mayChange: /^person ski\/Marco\./ },
  { kind: 'missing value', turns: [vague('Rename the Houseplants bill'), done('Balcony plants')], changes: { 'bill Houseplants.what': 'Balcony plants' } },

  { kind: 'which', turns: [unclear('delete the pizza bill'), done('the oven')], changes: { 'bill Pizza oven.what': null }, mayChange: /^bill Pizza oven\./ },
  { kind: 'which', turns: [unclear('Please delete the electricity bill.'), done('The second one.')], changes: { 'bill Electricity February.what': null }, mayChange: /^bill Electricity February\./ },
  { kind: 'which', turns: [unclear('Change the amount of the electricity bill to 88'), done('March')], changes: { 'bill Electricity March.amount': '88' } },
  { kind: 'which', turns: [unclear('Ben moved out, deactivate him'), done('Ben Kaplan')], changes: { 'person flat/Ben Kaplan.activated': '0' } },

  { kind: 'undo', start: PLUMBER, turns: [done('Set the amount to 200'), undo('undo pls')] },
  { kind: 'undo', start: TOM, turns: [done('set the weight to 4'), undo('That was a mistake, change it back')] },
  { kind: 'undo', start: SKI, turns: [done('Change the payer of the Chalet bill to Lena'), undo('revert')] },
  { kind: 'undo', start: INTERNET, turns: [done('Change the amount to 44.90'), done('Change the amount of the Water bill to 60'), undo('undo that'), undo('and undo the one before it too')] },
  {
    kind: 'undo',
    start: SKI,
    turns: [done('Delete the Petrol bill'), { say: 'no wait, undo!', reason: 'abstained' }],
    changes: { 'bill Petrol.what': null },
    mayChange: /^bill Petrol\./,
  },
  {
    kind: 'undo',
    turns: [done('Add Jonas as a participant'), { say: 'Undo what you just did', reason: 'abstained' }],
    changes: { 'person flat/Jonas.name': 'Jonas' },
    mayChange: /^person flat\/Jonas\./,
  },

  { kind: 'partial', start: FONDUE, turns: [partly('Change the amount to 104 and book us a table there for Friday')], changes: { 'bill Fondue.amount': '104' } },

  { kind: 'small talk', start: SKI, turns: [asks('who paid for the lift passes?', /Priya/), polite('cheers, thank you')] },
  { kind: 'small talk', start: OMAR, turns: [vague('change the name'), { say: "Never mind, I'll leave it.", reason: 'answered' }] },
];
