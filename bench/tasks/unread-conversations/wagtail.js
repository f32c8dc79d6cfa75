// Model-written and model-labelled.
import {
  ABOUT_US, ACCOUNT, ALLERGEN_CHART, BEN_ADLER, BEN_KAPLAN, CAREERS, CHLOE, NOTIFICATIONS, PAGES, PROMOTE, ROLES, SITE, SOURDOUGH_GUIDE,
  USERS, WHOLESALE_PRICES,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: SITE, turns: [asks('Our IT person wants to know the hostname. What have we got in there?', /localhost/), asks('is it the default site?', /: on\b/)] },
  { kind: 'answer', start: CHLOE, open: ROLES, turns: [asks('is she an admin', /: off\b/)] },
  { kind: 'answer', start: USERS, turns: [asks('Chloe has forgotten her username, what is it?', /: dubois\b/), asks("and Ben Adler's?", /: adler\b/)] },
  { kind: 'answer', start: CAREERS, turns: [asks("I can't find the slug on this page, where is it?", /slug/i)] },

  {
    kind: 'follow-up',
    start: ACCOUNT,
    open: NOTIFICATIONS,
    turns: [done('My inbox is overflowing, turn off the submitted notifications'), done('approved ones as well')],
    changes: { 'profile rosa.submitted_notifications': '0', 'profile rosa.approved_notifications': '0' },
  },
  {
    kind: 'follow-up',
    start: WHOLESALE_PRICES,
    turns: [done('retitle this Trade prices'), done('Forgot the year, sorry. Make it Trade prices 2027')],
    changes: { 'document Wholesale prices.title': 'Trade prices 2027' },
  },
  {
    kind: 'follow-up',
    start: USERS,
    turns: [done('Chloe Dubois got married, so change her last name to Ferrand'), done('and her email to ferrand@example.org')],
    changes: { 'user dubois.last_name': 'Ferrand', 'user dubois.email': 'ferrand@example.org' },
  },

  {
    kind: 'missing value',
    start: SITE,
    turns: [vague("We're rebranding, so the site name has to change"), done('Crumb Corner')],
    changes: { 'site localhost.site_name': 'Crumb Corner' },
  },
  {
    kind: 'missing value',
    start: ALLERGEN_CHART,
    turns: [vague('give this doc a better title'), done('Food allergy information')],
    changes: { 'document Allergen chart.title': 'Food allergy information' },
  },

  {
    kind: 'which',
    start: PAGES,
    turns: [unclear('On the menu page, set the title tag to Seasonal specials'), done('winter')],
    changes: { 'page Winter menu.draft.seo_title': 'Seasonal specials' },
    mayChange: /^page Winter menu\.has_unpublished_changes$/,
  },

  { kind: 'undo', start: BEN_ADLER, open: ROLES, turns: [done('add him to the Editors group'), undo('Oh, that request was about the other Ben. Undo please')] },
  {
    kind: 'undo',
    start: SOURDOUGH_GUIDE,
    open: PROMOTE,
    turns: [done('slug should be sourdough-101'), undo("that'll break the link in our newsletter, change it back")],
    mayChange: /^page Sourdough guide\.has_unpublished_changes$/,
  },
  {
    kind: 'undo',
    start: BEN_KAPLAN,
    turns: [done('email: ben.k@example.net'), done('first name: Benedict'), undo('Revert the email change, the new mailbox is not set up yet')],
    changes: { 'user kaplan.first_name': 'Benedict' },
  },

  {
    kind: 'partial',
    start: BEN_ADLER,
    open: ROLES,
    turns: [partly('Ben has been promoted! Put him in Moderators and have some flowers delivered to him')],
    changes: { 'auth_user_groups adler / Moderators': 'yes' },
  },

  {
    kind: 'small talk',
    start: ABOUT_US,
    open: PROMOTE,
    turns: [polite('Good afternoon!'), done('the title tag should read Meet the bakers'), polite("Lovely, you've been a big help")],
    changes: { 'page About us.draft.seo_title': 'Meet the bakers' },
    mayChange: /^page About us\.has_unpublished_changes$/,
  },
];
