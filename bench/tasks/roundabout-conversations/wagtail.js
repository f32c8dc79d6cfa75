// Model-written and model-labelled.
import {
  ABOUT_US, ACCOUNT, BEN_ADLER, BEN_KAPLAN, CAREERS, CHLOE, DOCUMENTS, JOBS_REDIRECT, NOTIFICATIONS, PAGES, PROMOTE, ROLES, SITE,
  SUMMER_MENU, USERS, WINTER_MENU,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: ACCOUNT, turns: [asks("My colleague's screen looks more compact than mine. What density have I got?", /: Default\b/i)] },
  { kind: 'answer', start: JOBS_REDIRECT, turns: [asks('remind me which path this one redirects from', /\/jobs\b/)] },
  { kind: 'answer', start: PAGES, turns: [asks('A customer was asking after the Sourdough guide. Is that live or still a draft?', /: .*\blive\b/is)] },
  { kind: 'answer', start: BEN_KAPLAN, turns: [asks("where's the administrator tick box? just looking for now", /Administrator/i)] },

  {
    kind: 'follow-up',
    start: DOCUMENTS,
    turns: [done("We're numbering the handouts. Rename Catering brochure to Handout 1"), done('and Allergen chart to Handout 2')],
    changes: { 'document Catering brochure.title': 'Handout 1', 'document Allergen chart.title': 'Handout 2' },
  },
  {
    kind: 'follow-up',
    start: BEN_ADLER,
    turns: [done("He's away until March, so his account shouldn't be active"), done("turns out he's still doing weekends, switch it on again")],
  },
  {
    kind: 'follow-up',
    start: SITE,
    turns: [done('site name Crust Corner'), done('Marketing just got back to me, they want it to be The Crusty Corner')],
    changes: { 'site localhost.site_name': 'The Crusty Corner' },
  },

  {
    kind: 'missing value',
    start: BEN_KAPLAN,
    turns: [vague('Payroll tells me we have the wrong surname down for him'), done('should be Caplan, with a C')],
    changes: { 'user kaplan.last_name': 'Caplan' },
  },
  {
    kind: 'missing value',
    start: CAREERS,
    open: PROMOTE,
    turns: [vague('needs a catchier title tag'), { say: 'hang on, let me find my notes' }, done('Early risers wanted')],
    changes: { 'page Careers.draft.seo_title': 'Early risers wanted' },
    mayChange: /^page Careers\.seo_title$/,
  },

  {
    kind: 'which',
    start: ACCOUNT,
    open: NOTIFICATIONS,
    turns: [unclear('My inbox is overflowing, turn one of these notifications off'), done('the approved ones')],
    changes: { 'profile rosa.approved_notifications': '0' },
  },
  {
    kind: 'which',
    start: CHLOE,
    open: ROLES,
    turns: [unclear("She's finished her training so she can go in one of the groups now"), done('moderators')],
    changes: { 'auth_user_groups dubois / Moderators': 'yes' },
  },

  {
    kind: 'undo',
    start: SUMMER_MENU,
    open: PROMOTE,
    turns: [done('slug sunny-days'), done('meta description: Cold drinks and light lunches'), undo('The old link is already printed on the flyers! Undo the slug change')],
    changes: { 'page Summer menu.draft.search_description': 'Cold drinks and light lunches' },
    mayChange: /^page Summer menu\.search_description$/,
  },
  {
    kind: 'undo',
    start: USERS,
    turns: [done("Ben Kaplan's email is orders@example.org from today"), undo('misread the memo, pls reverse what you just did')],
  },

  {
    kind: 'partial',
    start: WINTER_MENU,
    open: PROMOTE,
    turns: [partly('Two things: change the slug to festive-bakes, and get the shop windows cleaned before December')],
    changes: { 'page Winter menu.draft.slug': 'festive-bakes' },
    mayChange: /^page Winter menu\.has_unpublished_changes$/,
  },

  { kind: 'small talk', start: ABOUT_US, turns: [polite("Hiya, hope your day's going well"), polite('gotta run, see you tomorrow')] },
];
