// Model-written and model-labelled.
import {
  ABOUT_US, ACCOUNT, BEN_ADLER, BROCHURE, CAREERS, CHLOE, DOCUMENTS, JOBS_REDIRECT, NOTIFICATIONS, PAGES, PROMOTE, ROLES, SITE, SITES,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: BEN_ADLER, turns: [asks('is his account active?', /: on\b/), asks('is he an administrator?', /: off\b/)] },
  { kind: 'answer', start: SITES, turns: [asks('Which page is the root page of our site?', /\bHome\b/)] },
  { kind: 'answer', start: DOCUMENTS, turns: [asks("I need to tell the printer which file to use. What's the file name of the Catering brochure?", /catering-brochure\.pdf/)] },
  { kind: 'answer', start: CAREERS, open: PROMOTE, turns: [asks('Could you explain what the title tag is used for?', /clickable headline/)] },

  {
    kind: 'follow-up',
    start: CHLOE,
    open: ROLES,
    turns: [done('Add Chloe to the Editors group'), done('and Moderators as well')],
    changes: { 'auth_user_groups dubois / Editors': 'yes', 'auth_user_groups dubois / Moderators': 'yes' },
  },
  {
    kind: 'follow-up',
    start: CAREERS,
    open: PROMOTE,
    turns: [done('slug should be work-with-us'), done('too long, use join-us')],
    changes: { 'page Careers.draft.slug': 'join-us' },
    mayChange: /^page Careers\.slug$/,
  },
  {
    kind: 'follow-up',
    start: ACCOUNT,
    turns: [done('Please change my first name to Rosalind.'), done('On reflection, everyone calls me Rosie, so use that instead.')],
    changes: { 'user rosa.first_name': 'Rosie' },
  },

  {
    kind: 'missing value',
    start: JOBS_REDIRECT,
    turns: [vague('This should redirect to a different URL now'), done('https://example.org/vacancies')],
    changes: { 'redirect /jobs.redirect_link': 'https://example.org/vacancies' },
  },
  {
    kind: 'missing value',
    start: BEN_ADLER,
    turns: [vague('new username for him pls'), done('badler')],
    changes: { 'user adler.username': 'badler' },
  },
  {
    kind: 'missing value',
    start: ABOUT_US,
    open: PROMOTE,
    turns: [vague("This page doesn't have a title tag yet, can you add one?"), done('Let\'s go with "Meet the bakers"')],
    changes: { 'page About us.draft.seo_title': 'Meet the bakers' },
    mayChange: /^page About us\.has_unpublished_changes$/,
  },

  {
    kind: 'which',
    start: PAGES,
    turns: [unclear('I have to unpublish one of these pages'), done("it's the sourdough guide")],
    changes: { 'page Sourdough guide.live': '0' },
    mayChange: /^page Sourdough guide\.has_unpublished_changes$/,
  },

  { kind: 'undo', start: BEN_ADLER, open: ROLES, turns: [done('make him an administrator'), undo("Hang on, I wasn't supposed to do that. Undo it please")] },
  { kind: 'undo', start: SITE, turns: [done('hostname bakery.example.org'), undo('restore the old one')] },
  {
    kind: 'undo',
    start: ACCOUNT,
    open: NOTIFICATIONS,
    turns: [done("I don't need the approved notifications, switch them off"), polite('thanks!'), undo('hmm, can we undo that change after all?')],
  },
  { kind: 'undo', start: BROCHURE, turns: [asks("what's this document's title?", /Catering brochure/), { say: 'If you changed anything, undo it', remark: 'nothingToUndo' }] },

  {
    kind: 'partial',
    start: BROCHURE,
    turns: [partly('Retitle this as Wedding catering, and have 200 copies delivered to the shop')],
    changes: { 'document Catering brochure.title': 'Wedding catering' },
  },

  { kind: 'small talk', start: PAGES, turns: [{ say: "First day here. What sort of things can I ask you?", reason: 'answered' }, polite('ok, thank you very much')] },
];
