// Model-written and model-labelled.
import {
  ABOUT_US, ACCOUNT, ALLERGEN_CHART, BEN_ADLER, BEN_KAPLAN, CHLOE, JOBS_REDIRECT, PAGES, PROMOTE, ROLES, SITE, SOURDOUGH_GUIDE, USERS,
  WINTER_MENU,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: CHLOE, open: ROLES, turns: [asks('has anyone put her in Editors yet?', /: off\b/), asks('what about Moderators', /: off\b/)] },
  { kind: 'answer', start: SITE, turns: [asks('The hosting people are on the phone and want to know which hostname we have in here', /\blocalhost\b/)] },
  { kind: 'answer', start: ACCOUNT, turns: [asks('what surname is on my account', /\bMarin\b/)] },
  { kind: 'answer', start: WINTER_MENU, turns: [asks("Don't change anything, just show me where the meta description goes.", /Meta description/i)] },

  {
    kind: 'follow-up',
    start: BEN_KAPLAN,
    turns: [done('His mail keeps bouncing. The right address is b.kaplan@example.com'), done('ugh, b.kaplan@example.net I mean')],
    changes: { 'user kaplan.email': 'b.kaplan@example.net' },
  },
  {
    kind: 'follow-up',
    start: JOBS_REDIRECT,
    turns: [done('point this redirect at https://example.org/hiring'), done('They just sent me a newer link, so use https://example.org/apply')],
    changes: { 'redirect /jobs.redirect_link': 'https://example.org/apply' },
  },
  {
    kind: 'follow-up',
    start: ABOUT_US,
    open: PROMOTE,
    turns: [done('slug: who-we-are'), asks('so what does it say now?', /who-we-are/), done('ok shorten it to team')],
    changes: { 'page About us.draft.slug': 'team' },
    mayChange: /^page About us\.has_unpublished_changes$/,
  },

  {
    kind: 'missing value',
    start: SITE,
    turns: [vague('IT says we need to be on another port'), { say: 'one sec' }, done('8443')],
    changes: { 'site localhost.port': '8443' },
  },
  {
    kind: 'missing value',
    start: USERS,
    turns: [vague('Would you mind giving Chloe Dubois a different username?'), done("she'd like chloed")],
    changes: { 'user dubois.username': 'chloed' },
  },

  {
    kind: 'which',
    start: PAGES,
    turns: [unclear('set the title tag of the menu page to Fresh from the oven'), done('winter, sorry, forgot we had two')],
    changes: { 'page Winter menu.draft.seo_title': 'Fresh from the oven' },
    mayChange: /^page Winter menu\.has_unpublished_changes$/,
  },

  {
    kind: 'undo',
    start: ACCOUNT,
    turns: [done('Put my time zone on Europe/Lisbon'), done('density snug'), undo("The trip's been cancelled, so undo the time zone change")],
    changes: { 'profile rosa.density': 'snug' },
  },
  { kind: 'undo', start: JOBS_REDIRECT, turns: [done("this is only for a few weeks, so it shouldn't be permanent"), undo('boss says leave it how it was, roll that back')] },
  {
    kind: 'undo',
    start: BEN_ADLER,
    turns: [done('first name Benno'), asks("what's his email, by the way?", /adler@example\.org/), undo("Ah, that's not the Ben I was thinking of. Please undo the edit.")],
  },

  {
    kind: 'partial',
    start: SOURDOUGH_GUIDE,
    open: PROMOTE,
    turns: [partly('We want this page showing in menus, so switch that on, and hire a photographer for the loaves')],
    changes: { 'page Sourdough guide.draft.show_in_menus': '1' },
    mayChange: /^page Sourdough guide\.has_unpublished_changes$/,
  },

  {
    kind: 'small talk',
    start: ALLERGEN_CHART,
    turns: [polite('afternoon :)'), done('title should read Allergens and diets'), polite("Lovely, you've been a big help. Bye for now!")],
    changes: { 'document Allergen chart.title': 'Allergens and diets' },
  },
];
