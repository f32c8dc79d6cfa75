// Model-written and model-labelled.
import {
  ACCOUNT, BEN_ADLER, BEN_KAPLAN, CAREERS, CHLOE, DOCUMENTS, NOTIFICATIONS, PROMOTE, REDIRECTS, ROLES, SITE, SOURDOUGH_GUIDE, SUMMER_MENU,
  USERS, WHOLESALE_PRICES,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: SOURDOUGH_GUIDE, open: PROMOTE, turns: [asks("what's the slug of this page", /sourdough-guide/), asks('does it show in menus?', /: off\b/)] },
  { kind: 'answer', start: USERS, turns: [asks('Could you tell me what access level Rosa Marin has?', /\bAdmin\b/)] },
  { kind: 'answer', start: SITE, turns: [asks('Not sure I understand "Is default site". What does it mean?', /handle requests for all other hostnames/)] },
  { kind: 'answer', turns: [asks('Where do I pick the language for the admin?', /Preferred language/i)] },

  {
    kind: 'follow-up',
    start: CHLOE,
    turns: [done('Chloe got married, her last name is now Laurant'), done("I spelled that wrong, it's Laurent")],
    changes: { 'user dubois.last_name': 'Laurent' },
  },
  {
    kind: 'follow-up',
    start: ACCOUNT,
    turns: [done('set my time zone to America/Chicago'), done('no, America/Denver')],
    changes: { 'profile rosa.current_time_zone': 'America/Denver' },
  },
  {
    kind: 'follow-up',
    start: CAREERS,
    open: PROMOTE,
    turns: [done('Please set the meta description to "Come and bake with us".'), done('Change it to "We are hiring bakers and baristas" instead.')],
    changes: { 'page Careers.draft.search_description': 'We are hiring bakers and baristas' },
    mayChange: /^page Careers\.search_description$/,
  },

  {
    kind: 'missing value',
    start: SITE,
    turns: [vague("We're going live soon and the hostname has to change"), done('shop.example.org')],
    changes: { 'site localhost.hostname': 'shop.example.org' },
  },
  {
    kind: 'missing value',
    start: SUMMER_MENU,
    open: PROMOTE,
    turns: [vague('edit the slug'), done('summer-2026')],
    changes: { 'page Summer menu.draft.slug': 'summer-2026' },
    mayChange: /^page Summer menu\.slug$/,
  },
  {
    kind: 'missing value',
    start: ACCOUNT,
    turns: [vague('Can I get a different admin theme?'), done('the dark one')],
    changes: { 'profile rosa.theme': 'dark' },
  },

  {
    kind: 'which',
    start: DOCUMENTS,
    turns: [unclear('One of these documents is out of date, please delete it'), done('Wholesale prices')],
    changes: { 'document Wholesale prices.title': null },
    mayChange: /^document Wholesale prices\./,
  },

  { kind: 'undo', start: BEN_KAPLAN, open: ROLES, turns: [done('put Ben in Moderators'), undo('oops, undo')] },
  { kind: 'undo', start: WHOLESALE_PRICES, turns: [done('Change the title to Price list for cafes'), undo('I liked the old title better, can you change it back?')] },
  {
    kind: 'undo',
    start: ACCOUNT,
    open: NOTIFICATIONS,
    turns: [done('Turn off rejected notifications'), done('Turn off submitted notifications too'), undo('Undo that, please'), undo('and the other one, undo that as well')],
  },
  {
    kind: 'undo',
    start: REDIRECTS,
    turns: [done('delete the /jobs redirect'), { say: 'Wait, we still need that. Undo!', reason: 'abstained' }],
    changes: { 'redirect /jobs.old_path': null },
    mayChange: /^redirect \/jobs\./,
  },

  {
    kind: 'partial',
    start: BEN_ADLER,
    turns: [partly("Update his email to ben.adler@example.org, and put him on Saturday's early shift")],
    changes: { 'user adler.email': 'ben.adler@example.org' },
  },

  { kind: 'small talk', start: DOCUMENTS, turns: [polite('hello, how are you?'), { say: 'what are you able to help with?', reason: 'answered' }] },
];
