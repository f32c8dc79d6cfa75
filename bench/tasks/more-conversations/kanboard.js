// Model-written and model-labelled.
import {
  ABOUT, APPLICATION, CURRENCIES, DARK_MODE, EDIT_MOBILE, EDIT_MOVE, EDIT_OMAR, EDIT_TASK, GROUPS, MOBILE_CATEGORIES, MOBILE_COLUMNS,
  MOVERS, MOVE_BOARD, MOVE_SWIMLANES, OMAR, PROJECT_SETTINGS, RENEW_DOMAIN, TABLETS, TAGS,
} from '../places/kanboard.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: CURRENCIES, turns: [asks('Could you tell me what our reference currency is?', /\bUSD\b/)] },
  { kind: 'answer', start: TABLETS, turns: [asks('who created this task?', /Rosa Marin/), asks('ok and the assignee?', /Ben Kaplan/)] },
  { kind: 'answer', start: GROUPS, turns: [asks("I've lost track, how many groups have we set up so far?", /\b3\b/)] },
  { kind: 'answer', start: OMAR, turns: [asks('what account type does Omar have', /\bLocal\b/)] },
  { kind: 'answer', start: EDIT_MOBILE, turns: [asks('Is this a personal project?', /: off\b/), asks("Who's the owner?", /Rosa Marin/)] },
  { kind: 'answer', start: ABOUT, turns: [asks('A colleague sent me a webhook URL. Where does that go?', /Webhook URL/i)] },

  {
    kind: 'follow-up',
    start: DARK_MODE,
    open: EDIT_TASK,
    turns: [done('put this in the Bug category'), done("hm, it's not really a bug. Make it Idea")],
    changes: { 'task Add dark mode.category': 'Mobile app/Idea' },
  },
  {
    kind: 'follow-up',
    start: MOBILE_COLUMNS,
    turns: [done('Please give the Work in progress column a task limit of 4.'), done('The team says that is too tight, so 6 please.')],
    changes: { 'column Mobile app/Work in progress.task_limit': '6' },
  },
  {
    kind: 'follow-up',
    start: EDIT_OMAR,
    turns: [done("Omar's moved, set his timezone to America/Toronto"), done('my bad, America/Vancouver')],
    changes: { 'user haddad.timezone': 'America/Vancouver' },
  },
  {
    kind: 'follow-up',
    start: MOVERS,
    open: EDIT_TASK,
    turns: [done('original estimate 3 hours'), done('bump it to 5')],
    changes: { 'task Book the movers.time_estimated': '5' },
  },

  {
    kind: 'missing value',
    start: CURRENCIES,
    turns: [vague('We need a different reference currency'), done('Swiss francs')],
    changes: { 'settings.application_currency': 'CHF' },
  },
  {
    kind: 'missing value',
    start: MOVE_SWIMLANES,
    turns: [vague('Would you add another swimlane for me?'), done('Name it Furniture')],
    changes: { 'swimlane Office move/Furniture.name': 'Furniture' },
    mayChange: /^swimlane Office move\/Furniture\./,
  },
  {
    kind: 'missing value',
    start: RENEW_DOMAIN,
    open: EDIT_TASK,
    turns: [vague('set the reference'), done('INV-2291')],
    changes: { 'task Renew the domain.reference': 'INV-2291' },
  },

  {
    kind: 'which',
    start: MOVE_BOARD,
    turns: [unclear("we've finished the lobby task, close it"), done('Measure the lobby')],
    changes: { 'task Measure the lobby.is_active': '0' },
  },
  {
    kind: 'which',
    start: GROUPS,
    turns: [unclear('Rename the group to Freelancers'), done('I mean Contractors')],
    changes: { 'group Contractors.name': 'Freelancers' },
  },

  { kind: 'undo', start: EDIT_MOVE, turns: [done('Make the task limits apply to each swimlane individually'), undo("Actually I should ask the others first. Can you undo it?")] },
  { kind: 'undo', start: TAGS, turns: [done('rename Legacy to Old stuff'), undo('nah, put the old name back')] },
  {
    kind: 'undo',
    start: EDIT_MOBILE,
    turns: [done('project email: mobile@example.org'), done('default priority 2'), undo('undo just that last bit')],
    changes: { 'project Mobile app.email': 'mobile@example.org' },
  },
  {
    kind: 'undo',
    start: MOBILE_CATEGORIES,
    turns: [done("We never use the Idea category, please remove it."), { say: 'Oh dear, we do use it. Please undo that.', reason: 'abstained' }],
    changes: { 'category Mobile app/Idea.name': null },
    mayChange: /^category Mobile app\/Idea\./,
  },

  {
    kind: 'partial',
    start: PROJECT_SETTINGS,
    turns: [partly('Set the default categories for new projects to Support and reserve the big meeting room for Tuesday')],
    changes: { 'settings.project_categories': 'Support' },
  },
  {
    kind: 'partial',
    start: RENEW_DOMAIN,
    turns: [partly('assign this to me, then pay the registrar with the company card')],
    changes: { 'task Renew the domain.owner': 'rosa' },
  },

  { kind: 'small talk', start: APPLICATION, turns: [polite('Hello again!'), asks('What language is the application set to?', /English/), polite('Perfect, much appreciated.')] },
];
