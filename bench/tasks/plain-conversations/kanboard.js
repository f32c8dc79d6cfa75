// Model-written and model-labelled.
import {
  ABOUT, APPLICATION, ARCHIVE_COLUMNS, EDIT_ARCHIVE, EDIT_BEN_ADLER, EDIT_CHLOE, EDIT_MOBILE, EDIT_TASK, MOBILE_SWIMLANES, MOVE_CATEGORIES,
  MOVE_MEMBERS, OLD_LEASE, OLD_POSTS, PACK_KITCHEN, PACK_LIBRARY, WEBSITE_TAGS,
} from '../places/kanboard.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: OLD_POSTS, turns: [asks('who has this task at the moment?', /Omar Haddad/), asks('what swimlane is it in', /Default swimlane/i)] },
  { kind: 'answer', start: MOVE_MEMBERS, turns: [asks("Before I ask her to edit anything, what's Chloe's role in this project?", /Project Member/i)] },
  { kind: 'answer', start: APPLICATION, turns: [asks('whats the Application URL used for', /generate absolute URLs/)] },
  { kind: 'answer', start: ABOUT, turns: [asks('Where do I set which columns a new project starts with?', /Default columns/i)] },

  {
    kind: 'follow-up',
    start: OLD_LEASE,
    open: EDIT_TASK,
    turns: [done('give this a complexity of 5'), done('lawyers are involved now, so 13')],
    changes: { 'task Cancel the old lease.score': '13' },
  },
  {
    kind: 'follow-up',
    start: EDIT_CHLOE,
    turns: [done("Switch Chloe's language to Italiano"), done('Sorry, Nederlands.')],
    changes: { 'user dubois.language': 'nl_NL' },
  },
  {
    kind: 'follow-up',
    start: ARCHIVE_COLUMNS,
    turns: [done('set the task limit of the Backlog column to 12'), done('and the same for Ready')],
    changes: { 'column Website archive/Backlog.task_limit': '12', 'column Website archive/Ready.task_limit': '12' },
  },

  {
    kind: 'missing value',
    start: MOBILE_SWIMLANES,
    turns: [vague('The default swimlane needs a proper name, can you rename it?'), done('Android')],
    changes: { 'swimlane Mobile app/Default swimlane.name': 'Android' },
  },
  {
    kind: 'missing value',
    start: EDIT_ARCHIVE,
    turns: [vague('this project needs a new owner'), done('give it to Ben Kaplan')],
    changes: { 'project Website archive.owner': 'kaplan' },
  },

  {
    kind: 'which',
    start: PACK_KITCHEN,
    open: EDIT_TASK,
    turns: [unclear('make Ben the assignee'), done('oh right, Kaplan')],
    changes: { 'task Pack the kitchen.owner': 'kaplan' },
  },

  { kind: 'undo', start: WEBSITE_TAGS, turns: [done('Turn off global tags for this project'), undo('Hm, people were using those. Undo please.')] },
  {
    kind: 'undo',
    start: EDIT_MOBILE,
    turns: [done('identifier should be APP'), done('set the highest priority to 6'), undo('undo that second change')],
    changes: { 'project Mobile app.identifier': 'APP' },
  },
  {
    kind: 'undo',
    start: MOVE_CATEGORIES,
    turns: [done('new category called Suppliers'), { say: 'ah, wrong project, undo it', reason: 'abstained' }],
    changes: { 'category Office move/Suppliers.name': 'Suppliers' },
    mayChange: /^category Office move\/Suppliers\./,
  },

  {
    kind: 'partial',
    start: PACK_LIBRARY,
    turns: [partly('Assign this to Omar and buy thirty cardboard boxes')],
    changes: { 'task Pack the library.owner': 'haddad' },
  },

  {
    kind: 'small talk',
    start: EDIT_BEN_ADLER,
    turns: [polite('good afternoon'), done('his name should be Benjamin Adler'), polite('nice one, thanks')],
    changes: { 'user adler.name': 'Benjamin Adler' },
  },
];
