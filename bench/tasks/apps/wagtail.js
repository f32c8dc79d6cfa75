import { cpSync, existsSync } from 'node:fs';
import { installed, sqlite } from './stored.js';

export const origin = 'http://127.0.0.1:4230';
export const home = '/admin/';
export const pause = 400;

export async function signIn(page) {
  await page.goto(`${origin}/admin/login/`);
  await page.fill('#id_username', 'rosa');
  await page.fill('#id_password', 'demo');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL(origin + home);
}

const EDITED = ['title', 'slug', 'seo_title', 'search_description', 'show_in_menus', 'go_live_at', 'expire_at'];
// What a profile holds when the account page first makes it.
const PROFILE = {
  submitted_notifications: 1, approved_notifications: 1, rejected_notifications: 1, updated_comments_notifications: 1,
  preferred_language: '', current_time_zone: '', avatar: '', theme: 'system', contrast: 'system', density: 'default', keyboard_shortcuts: 1,
};

const database = sqlite(installed('wagtail/site/db.sqlite3'), {
  sessions: 'django_session',
  noisyTables: /^django_|^wagtailsearch_|logentry$|_(referenceindex|editingsession|formstate|pagesubscription)$/,
  noisyColumns: /\.(last_login|date_joined|(created|updated|first_published|last_published|locked|latest_revision_created)_at|dismissibles|translation_key|file_size|file_hash)$|_page\.(path|depth|numchild|url_path|draft_title|(live|latest)_revision_id|content_type_id|locale_id)$|_collection\.(path|depth|numchild)$/,
  records: {
    auth_user: ['user', row => row.username],
    auth_group: ['group', row => row.name],
    auth_permission: ['permission', row => row.codename],
    wagtailusers_userprofile: ['profile', (row, nameOf) => nameOf('auth_user', row.user_id)],
    wagtailcore_page: ['page', row => row.title],
    wagtailcore_site: ['site', row => row.hostname],
    wagtailcore_collection: ['collection', row => row.name],
    wagtailcore_workflow: ['workflow', row => row.name],
    wagtailcore_task: ['workflow task', row => row.name],
    wagtaildocs_document: ['document', row => row.title],
    wagtailredirects_redirect: ['redirect', row => row.old_path],
    taggit_tag: ['tag', row => row.name],
  },
  links: { wagtailcore_page: { parent_id: 'wagtailcore_page' }, wagtailcore_collection: { parent_id: 'wagtailcore_collection' } },
  adjust(tables) {
    for (const { rows } of [tables.wagtailcore_page, tables.wagtailcore_collection]) {
      for (const row of rows) row.parent_id = rows.find(other => other.path === row.path.slice(0, -4))?.id;
    }
    // Of a page's revisions only the latest counts, as its draft.
    for (const page of tables.wagtailcore_page.rows) {
      const revision = tables.wagtailcore_revision.rows.find(row => row.id === page.latest_revision_id);
      const draft = revision ? JSON.parse(revision.content) : page;
      page.draft = Object.fromEntries(EDITED.map(field => [field, typeof draft[field] === 'boolean' ? Number(draft[field]) : draft[field]]));
    }
    delete tables.wagtailcore_revision;
    delete tables.home_homepage;
    const profiles = tables.wagtailusers_userprofile.rows;
    for (const profile of profiles) delete profile.id;
    for (const { id } of tables.auth_user.rows) if (!profiles.some(row => row.user_id === id)) profiles.push({ user_id: id, ...PROFILE });
  },
});

// Deleting a document deletes its file too.
const media = installed('wagtail/site/media');

export const { saved } = database;

export async function prepare() {
  if (!existsSync(`${media}.seed`)) cpSync(media, `${media}.seed`, { recursive: true });
  await database.prepare();
}

export async function reset() {
  cpSync(`${media}.seed`, media, { recursive: true });
  await database.reset();
}
