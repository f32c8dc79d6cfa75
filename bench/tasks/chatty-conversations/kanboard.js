// Model-written and model-labelled.
import {
  ABOUT, APPLICATION, BEN_KAPLAN, BOARD, CHAIRS, COMPRESS_IMAGES, DESKS, EDIT_ARCHIVE, EDIT_BEN_ADLER, EDIT_BEN_KAPLAN, EDIT_MOVE,
  EDIT_TASK, GROUPS, MOBILE_MEMBERS, MOVE, PRICING_PAGE, PROJECT_SETTINGS, SCREENSHOTS, USERS, WEBSITE_CATEGORIES, WEBSITE_COLUMNS,
} from '../places/kanboard.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: COMPRESS_IMAGES, turns: [asks("What's the status of this task?", /\bopen\b/), asks("and who's working on it?", /Ben Adler/)] },
  { kind: 'answer', start: BEN_KAPLAN, turns: [asks('I need to write to Ben, could you give me his email address?', /kaplan@example\.org/)] },
  { kind: 'answer', start: MOVE, turns: [asks('number of open tasks in Ready?', /\b1\b/)] },
  { kind: 'answer', start: ABOUT, turns: [asks('Do we have automatic time tracking for subtasks switched on?', /: on\b/)] },
  { kind: 'answer', start: EDIT_ARCHIVE, turns: [asks('what am I supposed to put in Identifier', /must be alphanumeric/)] },
  { kind: 'answer', start: APPLICATION, turns: [asks('The dates look American to me. Where can I change the date format?', /Date format/i)] },

  {
    kind: 'follow-up',
    start: SCREENSHOTS,
    open: EDIT_TASK,
    turns: [done('Set time spent to 2 hours'), done('I forgot about yesterday, make it 4')],
    changes: { 'task Update screenshots.time_spent': '4' },
  },
  {
    kind: 'follow-up',
    start: MOBILE_MEMBERS,
    turns: [done('Can you make Chloe a Project Manager?'), done('Omar as well please')],
    changes: { 'member Mobile app/dubois.role': 'project-manager', 'member Mobile app/haddad.role': 'project-manager' },
  },
  {
    kind: 'follow-up',
    start: EDIT_ARCHIVE,
    turns: [done('change the name to Old site'), done('or better, Old website 2024')],
    changes: { 'project Website archive.name': 'Old website 2024' },
  },
  {
    kind: 'follow-up',
    start: PROJECT_SETTINGS,
    turns: [done('Stop including closed tasks in the cumulative flow diagram.'), done('Turns out my manager wants that. Enable it again.')],
  },

  {
    kind: 'missing value',
    start: DESKS,
    open: EDIT_TASK,
    turns: [vague('I want to hand this over to a different assignee'), done('Chloe Dubois')],
    changes: { 'task Order new desks.owner': 'dubois' },
  },
  {
    kind: 'missing value',
    start: WEBSITE_CATEGORIES,
    turns: [vague('add a category'), done('Content')],
    changes: { 'category Website/Content.name': 'Content' },
    mayChange: /^category Website\/Content\./,
  },
  {
    kind: 'missing value',
    start: EDIT_MOVE,
    turns: [vague('Could you put a task limit on this project, please?'), done("let's say 80")],
    changes: { 'project Office move.task_limit': '80' },
  },

  {
    kind: 'which',
    start: USERS,
    turns: [unclear("Friday was Ben's last day. Please disable his account."), done('Ben Adler')],
    changes: { 'user adler.is_active': '0' },
  },
  {
    kind: 'which',
    start: BOARD,
    turns: [unclear('change the refresh interval to 90'), done('for the public board')],
    changes: { 'settings.board_public_refresh_interval': '90' },
  },

  { kind: 'undo', start: PRICING_PAGE, open: EDIT_TASK, turns: [done('Raise the priority to 3'), undo('Sorry, that was meant for another task. Undo it.')] },
  { kind: 'undo', start: WEBSITE_COLUMNS, turns: [done('rename the Ready column to Up next'), undo('undo the rename')] },
  {
    kind: 'undo',
    start: EDIT_BEN_KAPLAN,
    turns: [done('His email is now b.kaplan@example.org'), done('and set his role to Manager'), undo('please revert the last one')],
    changes: { 'user kaplan.email': 'b.kaplan@example.org' },
  },
  {
    kind: 'undo',
    start: GROUPS,
    turns: [done('Create a group called Marketing'), { say: 'can I undo that?', reason: 'abstained' }],
    changes: { 'group Marketing.name': 'Marketing' },
    mayChange: /^group Marketing\./,
  },

  {
    kind: 'partial',
    start: CHAIRS,
    turns: [partly('The chairs are ordered, so close this task and phone the supplier about delivery')],
    changes: { 'task Order new chairs.is_active': '0' },
  },
  {
    kind: 'partial',
    start: EDIT_BEN_ADLER,
    turns: [partly('set his timezone to Europe/Berlin and get him a new laptop')],
    changes: { 'user adler.timezone': 'Europe/Berlin' },
  },

  {
    kind: 'small talk',
    start: PROJECT_SETTINGS,
    turns: [polite('Morning'), done('default task color teal please'), polite('Lovely, thank you!')],
    changes: { 'settings.default_color': 'teal' },
  },
];
