import { installed, sqlite } from './stored.js';

export const origin = 'http://127.0.0.1:4510';
export const home = '/?controller=DashboardController&action=show';
export const pause = 100;

export async function signIn(page) {
  await page.goto(`${origin}/?controller=AuthController&action=login`);
  await page.fill('#form-username', 'rosa');
  await page.fill('#form-password', 'demo-demo');
  await page.uncheck('[name=remember_me]');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL(/DashboardController/);
}

// Settings that have no row until their form is first saved.
const UNSAVED = { application_time_format: 'H:i', notifications_enabled: '', disable_private_project: '', mail_sender_address: '', mail_transport: 'mail' };

const inProject = field => (row, nameOf) => (row.project_id ? `${nameOf('projects', row.project_id)}/${row[field]}` : row[field]);

export const { prepare, reset, saved } = sqlite(installed('kanboard/data/db.sqlite'), {
  sessions: 'sessions',
  noisyTables: /^(sessions|remember_me|last_logins|project_activities|project_daily_.*|transitions|user_has_unread_notifications)$/,
  // Moving one task renumbers its neighbours.
  noisyColumns: /\.(date_creation|date_modification|date_moved|date_completed|last_modified|changed_on|changed_by|nb_failed_login)$|^tasks\.position$/,
  records: {
    settings: ['settings', () => ''],
    users: ['user', row => row.username],
    groups: ['group', row => row.name],
    projects: ['project', row => row.name],
    tasks: ['task', row => row.title],
    subtasks: ['subtask', row => row.title],
    comments: ['comment on', (row, nameOf) => nameOf('tasks', row.task_id)],
    tags: ['tag', inProject('name')],
    columns: ['column', inProject('title')],
    swimlanes: ['swimlane', inProject('name')],
    project_has_categories: ['category', inProject('name')],
    project_has_users: ['member', (row, nameOf) => `${nameOf('projects', row.project_id)}/${nameOf('users', row.user_id)}`],
    links: ['link label', row => row.label],
  },
  links: {
    tasks: { owner_id: 'users', creator_id: 'users', category_id: 'project_has_categories' },
    subtasks: { user_id: 'users' },
    projects: { owner_id: 'users' },
    tags: { project_id: 'projects' },
  },
  adjust(tables) {
    // A user's metadata is sort orders and folded boards.
    delete tables.user_has_metadata;
    tables.settings.rows = [{ ...UNSAVED, ...Object.fromEntries(tables.settings.rows.map(row => [row.option, row.value])) }];
    // Forms save 0 or '' for a field that was null.
    for (const { rows } of Object.values(tables)) {
      for (const row of rows) for (const column in row) if (column !== 'id' && !/^is_/.test(column) && [0, '0'].includes(row[column])) row[column] = '';
    }
  },
});
