// Model-written and model-labelled.
import {
  ABOUT_US, ACCOUNT, BEN_ADLER, BEN_KAPLAN, CAREERS, CHLOE, DOCUMENTS, GROUPS, PAGES, PROMOTE, REDIRECTS, ROLES, SITE, SOURDOUGH_GUIDE,
  USERS, WINTER_MENU,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: PAGES, turns: [asks('what status does About us have', /\blive\b/i), asks('how about the summer menu?', /draft/i)] },
  { kind: 'answer', start: REDIRECTS, turns: [asks('What type of redirect is /jobs?', /permanent/i)] },
  { kind: 'answer', start: WINTER_MENU, open: PROMOTE, turns: [asks("Sorry if it's a silly question, but what is a meta description?", /underneath a headline/)] },
  { kind: 'answer', start: ACCOUNT, turns: [asks('where do i switch off the keyboard shortcuts?', /Keyboard shortcuts/i)] },

  {
    kind: 'follow-up',
    start: SOURDOUGH_GUIDE,
    open: PROMOTE,
    turns: [done('title tag: How to bake sourdough'), done('Make it "Sourdough for beginners" instead')],
    changes: { 'page Sourdough guide.draft.seo_title': 'Sourdough for beginners' },
    mayChange: /^page Sourdough guide\.has_unpublished_changes$/,
  },
  {
    kind: 'follow-up',
    start: BEN_KAPLAN,
    turns: [done('Please change his username to benk'), done('we usually do initial first, so bkaplan')],
    changes: { 'user kaplan.username': 'bkaplan' },
  },

  {
    kind: 'missing value',
    start: GROUPS,
    turns: [vague('I need one more group, can you add it?'), done('call it Shop staff')],
    changes: { 'group Shop staff.name': 'Shop staff' },
  },
  {
    kind: 'missing value',
    start: ABOUT_US,
    open: PROMOTE,
    turns: [vague('write in a meta description for this page'), done('A family bakery since 1987')],
    changes: { 'page About us.draft.search_description': 'A family bakery since 1987' },
    mayChange: /^page About us\.has_unpublished_changes$/,
  },
  {
    kind: 'missing value',
    turns: [vague("I've got a new email address, please update my account"), done('rosa@bakery.example.org')],
    changes: { 'user rosa.email': 'rosa@bakery.example.org' },
  },

  {
    kind: 'which',
    start: USERS,
    turns: [unclear("set Ben's first name to Benny"), done('the Adler one')],
    changes: { 'user adler.first_name': 'Benny' },
  },

  { kind: 'undo', start: CAREERS, open: PROMOTE, turns: [done('tick show in menus'), undo("Wait, it isn't ready yet. Can you reverse that?")] },
  {
    kind: 'undo',
    start: SITE,
    turns: [done('Call the site Rosa Bakes'), done('port should be 443'), undo('undo the port change')],
    changes: { 'site localhost.site_name': 'Rosa Bakes' },
  },
  { kind: 'undo', start: CHLOE, open: ROLES, turns: [done('Give Chloe administrator rights'), undo('no no, put it back the way it was')] },

  {
    kind: 'partial',
    start: DOCUMENTS,
    turns: [partly('Rename Allergen chart to Allergens 2026 and laminate a copy for the counter')],
    changes: { 'document Allergen chart.title': 'Allergens 2026' },
  },

  { kind: 'small talk', start: BEN_ADLER, turns: [polite('hey, good morning'), asks('what email do we have for him?', /adler@example\.org/), polite('brilliant, thanks')] },
];
