// Model-written and model-labelled.
import {
  ARCHIVE_COLUMNS, CLEAN_KITCHEN, CURRENCIES, DESKS, EDIT_ARCHIVE, EDIT_CHLOE, EDIT_MOBILE, EDIT_MOVE, EDIT_OMAR,
  EDIT_TASK, EMAIL, MOBILE_COLUMNS, MOVE_SWIMLANES, OLD_POSTS, SCREENSHOTS,
} from '../places/kanboard.js';
import { asks, done, partly, polite, unclear, undo, vague } from '../turns.js';

export default [
  { kind: 'answer', start: EDIT_MOVE, turns: [asks('do the task limits here apply to each swimlane individually?', /: off\b/)] },
  { kind: 'answer', start: EDIT_OMAR, turns: [asks("I'm making name badges for the offsite. What is Omar's full name?", /Omar Haddad/)] },
  { kind: 'answer', start: CLEAN_KITCHEN, turns: [asks('been away all week, is this one still open or has it been closed', /\bopen\b/i)] },
  { kind: 'answer', start: EMAIL, turns: [asks('Where would I adjust how long a modified task stays highlighted on the board?', /Task highlight period/i)] },

  {
    kind: 'follow-up',
    start: SCREENSHOTS,
    open: EDIT_TASK,
    turns: [done('The helpdesk ticket is HD-408, stick that in the reference'), done('they merged it into another ticket, so make it HD-377')],
    changes: { 'task Update screenshots.reference': 'HD-377' },
  },
  {
    kind: 'follow-up',
    start: EDIT_CHLOE,
    turns: [asks('username?', /: dubois$/), done('All the new accounts have an initial in front, so change it to cdubois')],
    changes: { 'user dubois.username': 'cdubois' },
  },
  {
    kind: 'follow-up',
    start: MOBILE_COLUMNS,
    turns: [done('Nobody here says Backlog. Can that column be called Someday?'), done('ok that got some complaints, call it Later')],
    changes: { 'column Mobile app/Backlog.title': 'Later' },
  },

  {
    kind: 'missing value',
    start: DESKS,
    open: EDIT_TASK,
    turns: [vague('I never filled in the time spent on this, can you do it'), { say: 'one sec, checking my timesheet' }, done('11')],
    changes: { 'task Order new desks.time_spent': '11' },
  },
  {
    kind: 'missing value',
    start: EDIT_MOVE,
    turns: [vague('pls set the project email'), done('Facilities gave us relocation@example.org')],
    changes: { 'project Office move.email': 'relocation@example.org' },
  },

  {
    kind: 'which',
    start: EDIT_MOBILE,
    turns: [unclear("I'm stepping back from this project and Ben is taking over as owner"), done('Adler, not the other one')],
    changes: { 'project Mobile app.owner': 'adler' },
  },
  {
    kind: 'which',
    start: ARCHIVE_COLUMNS,
    turns: [unclear('cap a column at 14 tasks'), done('work in progress')],
    changes: { 'column Website archive/Work in progress.task_limit': '14' },
  },

  {
    kind: 'undo',
    start: CURRENCIES,
    turns: [done('We bill out of London now, so the reference currency should be GBP'), undo('Accounting says not until April. Put it back for now.')],
  },
  {
    kind: 'undo',
    start: EDIT_ARCHIVE,
    turns: [done('make Omar Haddad the owner'), done('highest priority 8'), undo("undo the owner change, he hasn't said yes yet")],
    changes: { 'project Website archive.priority_end': '8' },
  },

  {
    kind: 'partial',
    start: MOVE_SWIMLANES,
    turns: [partly('We need a swimlane called Cabling, and could you also get a parking permit for the lorry?')],
    changes: { 'swimlane Office move/Cabling.name': 'Cabling' },
    mayChange: /^swimlane Office move\/Cabling\./,
  },

  {
    kind: 'small talk',
    start: OLD_POSTS,
    turns: [polite('hello, happy Friday!'), vague('this should go to somebody else, reassign it'), { say: 'on second thought skip it, it can wait till Monday', reason: 'answered' }],
  },
];
