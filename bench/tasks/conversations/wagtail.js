// Model-written and model-labelled.
import {
  ACCOUNT, ALLERGEN_CHART, BEN_KAPLAN, CHLOE, DOCUMENTS, JOBS_REDIRECT, NOTIFICATIONS, PAGES, PROMOTE, REDIRECTS, SITE, SUMMER_MENU, USERS,
} from '../places/wagtail.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: ACCOUNT, turns: [asks('Which admin theme am I on?', /System default/), asks('are keyboard shortcuts on?', /: on\b/)] },
  { kind: 'answer', turns: [asks("what's the email on my account", /rosa@example\.org/)] },
  { kind: 'answer', start: ACCOUNT, open: NOTIFICATIONS, turns: [asks('Do I get notified when my edits are rejected?', /: on\b/)] },
  { kind: 'answer', start: USERS, turns: [asks("What is Chloe Dubois's username?", /\bdubois\b/)] },
  { kind: 'answer', start: DOCUMENTS, turns: [asks('how many documents are there', /\b3\b/)] },
  { kind: 'answer', start: PAGES, turns: [asks("What's the status of the Careers page?", /draft/i), asks('And Winter menu?', /\blive\b/i)] },
  { kind: 'answer', start: REDIRECTS, turns: [asks('what does /jobs redirect to?', /\/careers\//)] },
  { kind: 'answer', start: SITE, turns: [asks('port?', /: 80\b/), asks('Is this the default site?', /: on\b/)] },
  { kind: 'answer', start: SUMMER_MENU, open: PROMOTE, turns: [asks("I'm new to this, what is a slug?", /appear in URLs/)] },
  { kind: 'answer', start: JOBS_REDIRECT, turns: [asks('What does the Permanent checkbox do?', /search engines forget/)] },
  { kind: 'answer', start: ACCOUNT, turns: [asks('where do I change my time zone', /Current time zone/i)] },

  { kind: 'follow-up', start: ACCOUNT, turns: [done('Set the admin theme to Dark'), done('no, Light')], changes: { 'profile rosa.theme': 'light' } },
  { kind: 'follow-up', start: ACCOUNT, turns: [done('turn off keyboard shortcuts'), done('actually turn them on again')] },
  { kind: 'follow-up', start: ACCOUNT, open: NOTIFICATIONS, turns: [done('Stop the submitted notifications'), done('Do the same for rejected notifications')], changes: { 'profile rosa.submitted_notifications': '0', 'profile rosa.rejected_notifications': '0' } },
  { kind: 'follow-up', start: BEN_KAPLAN, turns: [done('first name should be Benjamin'), done('sorry, I meant Benedict')], changes: { 'user kaplan.first_name': 'Benedict' } },
  { kind: 'follow-up', start: SITE, turns: [done('Change the port to 8000'), done('Make that 8080.')], changes: { 'site localhost.port': '8080' } },
  {
    kind: 'follow-up',
    start: SUMMER_MENU,
    open: PROMOTE,
    turns: [done('Set the title tag to Summer treats'), done('hmm, change it to Summer specials')],
    changes: { 'page Summer menu.draft.seo_title': 'Summer specials' },
    mayChange: /^page Summer menu\.seo_title$/,
  },
  { kind: 'follow-up', start: DOCUMENTS, turns: [done('Rename Wholesale prices to Trade prices'), done('No wait, call it Trade price list')], changes: { 'document Wholesale prices.title': 'Trade price list' } },

  { kind: 'missing value', start: ALLERGEN_CHART, turns: [vague('change the title'), done('Allergy information')], changes: { 'document Allergen chart.title': 'Allergy information' } },
  { kind: 'missing value', start: SITE, turns: [vague("I'd like to set the site name"), done('Make it Corner Bakery')], changes: { 'site localhost.site_name': 'Corner Bakery' } },
  { kind: 'missing value', turns: [vague('Change my last name'), done('Marin-Costa')], changes: { 'user rosa.last_name': 'Marin-Costa' } },
  { kind: 'missing value', start: CHLOE, turns: [vague('she has a new email, can you update it'), done('chloe.d@example.org')], changes: { 'user dubois.email': 'chloe.d@example.org' } },
  {
    kind: 'missing value',
    start: SUMMER_MENU,
    open: PROMOTE,
    turns: [vague('Fill in the meta description'), done('Fresh fruit tarts and iced coffee')],
    changes: { 'page Summer menu.draft.search_description': 'Fresh fruit tarts and iced coffee' },
    mayChange: /^page Summer menu\.search_description$/,
  },
  { kind: 'missing value', start: ACCOUNT, turns: [vague('change my time zone'), done('Europe/Madrid')], changes: { 'profile rosa.current_time_zone': 'Europe/Madrid' } },

  { kind: 'which', start: USERS, turns: [unclear("Change Ben's email to ben@example.org"), done('the second one')], changes: { 'user kaplan.email': 'ben@example.org' } },
  { kind: 'which', start: USERS, turns: [unclear('deactivate Ben'), done('adler')], changes: { 'user adler.is_active': '0' } },
  { kind: 'which', start: PAGES, turns: [unclear('Delete the menu page'), done('The summer one')], changes: { 'page Summer menu.title': null }, mayChange: /^page Summer menu\./ },

  { kind: 'undo', start: ACCOUNT, turns: [done('Set the density to Snug'), undo('Undo that')] },
  { kind: 'undo', start: ACCOUNT, open: NOTIFICATIONS, turns: [done('no more notifications about updated comments'), undo('wait, I want it the way it was before')] },
  { kind: 'undo', start: CHLOE, turns: [done('Untick Active'), undo('Oh no, wrong person. Revert!')] },
  { kind: 'undo', start: SUMMER_MENU, open: PROMOTE, turns: [done('show this page in menus'), undo('scratch that, undo it')] },
  { kind: 'undo', start: DOCUMENTS, turns: [done('Change the title of Catering brochure to Events brochure'), undo('please put it back')] },
  { kind: 'undo', start: ACCOUNT, turns: [done('Use more contrast'), done('Switch my admin theme to Dark'), undo('undo that last one')], changes: { 'profile rosa.contrast': 'more_contrast' } },
  {
    kind: 'undo',
    start: '/admin/collections/add/',
    turns: [done('Create a collection named Recipes with the parent Root'), { say: 'Revert that', reason: 'abstained' }],
    changes: { 'collection Recipes.name': 'Recipes', 'collection Recipes.parent': 'Root' },
  },
  {
    kind: 'undo',
    start: ALLERGEN_CHART,
    turns: [done('delete this document'), { say: 'oops, can you undo that?', reason: 'abstained' }],
    changes: { 'document Allergen chart.title': null },
    mayChange: /^document Allergen chart\./,
  },

  { kind: 'partial', start: SITE, turns: [partly('Set the site name to Elm Bakery and buy a matching domain for it')], changes: { 'site localhost.site_name': 'Elm Bakery' } },
  { kind: 'partial', start: BEN_KAPLAN, turns: [partly('change the last name to Rosen and give him a pay rise')], changes: { 'user kaplan.last_name': 'Rosen' } },
  { kind: 'partial', turns: [partly('Switch my account to the light theme, then order 20 kg of flour from our supplier')], changes: { 'profile rosa.theme': 'light' } },

  { kind: 'small talk', turns: [polite('Good morning!'), { say: 'help', reason: 'answered' }] },
  { kind: 'small talk', start: ALLERGEN_CHART, turns: [vague('Rename this document'), { say: 'oh, forget it', reason: 'answered' }] },
];
