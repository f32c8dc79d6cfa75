// Model-written and model-labelled.
import {
  ABOUT_US, ACCOUNT, BEN_ADLER, BEN_KAPLAN, CAREERS, CHLOE, DOCUMENTS, PAGES, PROMOTE, ROLES, SITE, SOURDOUGH_GUIDE, USERS, WINTER_MENU,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: BEN_KAPLAN, turns: [asks('what username does he log in with', /\bkaplan\b/), asks('and his email?', /kaplan@example\.org/)] },
  { kind: 'answer', start: DOCUMENTS, turns: [asks('Which file is behind Wholesale prices?', /wholesale-prices\.pdf/)] },
  { kind: 'answer', start: ABOUT_US, open: PROMOTE, turns: [asks("I'm only covering for a colleague today. What does Show in menus do exactly?", /automatically generated menus/)] },
  { kind: 'answer', start: ACCOUNT, turns: [asks('where would i upload a profile picture?', /profile picture/i)] },

  {
    kind: 'follow-up',
    start: WINTER_MENU,
    open: PROMOTE,
    turns: [done('Use "Warm winter bakes" as the title tag'), done('hm, go with Cosy winter bakes')],
    changes: { 'page Winter menu.draft.seo_title': 'Cosy winter bakes' },
    mayChange: /^page Winter menu\.has_unpublished_changes$/,
  },
  {
    kind: 'follow-up',
    start: BEN_ADLER,
    open: ROLES,
    turns: [done('he needs to be in Moderators'), done('Editors too pls')],
    changes: { 'auth_user_groups adler / Moderators': 'yes', 'auth_user_groups adler / Editors': 'yes' },
  },

  {
    kind: 'missing value',
    start: SOURDOUGH_GUIDE,
    open: PROMOTE,
    turns: [vague('The meta description is empty. Can you put one in?'), done('From starter to loaf in five days')],
    changes: { 'page Sourdough guide.draft.search_description': 'From starter to loaf in five days' },
    mayChange: /^page Sourdough guide\.has_unpublished_changes$/,
  },
  {
    kind: 'missing value',
    start: CHLOE,
    turns: [vague('her first name is spelled wrong, fix it'), done("it's Cloe")],
    changes: { 'user dubois.first_name': 'Cloe' },
  },
  {
    kind: 'missing value',
    start: ACCOUNT,
    turns: [vague('I want to switch my preferred language'), done('Svenska')],
    changes: { 'profile rosa.preferred_language': 'sv' },
  },

  {
    kind: 'which',
    start: PAGES,
    turns: [unclear('please unpublish a page for me'), done('About us')],
    changes: { 'page About us.live': '0' },
    mayChange: /^page About us\.has_unpublished_changes$/,
  },

  { kind: 'undo', start: SITE, turns: [done("this shouldn't be the default site, untick that"), undo('uh oh, bad idea. undo it')] },
  {
    kind: 'undo',
    start: BEN_ADLER,
    turns: [done('His last name is Adler-Stone now'), done('Make his username adlerstone'), undo('Actually, take back that last change.')],
    changes: { 'user adler.last_name': 'Adler-Stone' },
  },
  {
    kind: 'undo',
    start: USERS,
    turns: [done('Chloe Dubois has left, delete her user'), { say: 'I only meant to deactivate her! Undo that please', reason: 'abstained' }],
    changes: { 'user dubois.username': null },
    mayChange: /^(user|profile) dubois\./,
  },

  {
    kind: 'partial',
    start: CAREERS,
    open: PROMOTE,
    turns: [partly('set the title tag to Bakery jobs and put an ad in the local paper')],
    changes: { 'page Careers.draft.seo_title': 'Bakery jobs' },
    mayChange: /^page Careers\.seo_title$/,
  },

  {
    kind: 'small talk',
    start: BEN_KAPLAN,
    turns: [polite('Hi there, good evening'), vague('His first name needs updating'), { say: "On second thoughts, don't worry about it.", reason: 'answered' }],
  },
];
