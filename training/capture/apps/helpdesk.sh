#!/usr/bin/env bash
# Serves django-helpdesk's own pages, with made-up tickets, on port 4480.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/helpdesk
if [ ! -x "$home/venv/bin/django-admin" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install django-helpdesk==2.6.1 Django==5.2.20
fi
export PATH=$home/venv/bin:$PATH PYTHONPATH=$home/site DJANGO_SETTINGS_MODULE=settings
mkdir -p "$home/site"
cd "$home/site"

cat >settings.py <<'PY'
DEBUG, SECRET_KEY, SITE_ID, USE_TZ, ROOT_URLCONF = True, 'demo', 1, True, 'urls'
STATIC_URL, LOGIN_URL, LOGIN_REDIRECT_URL = '/static/', '/login/', '/dashboard/'
INSTALLED_APPS = [f'django.contrib.{app}' for app in 'auth contenttypes sessions messages staticfiles sites humanize'.split()] + ['rest_framework', 'helpdesk']
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'desk.db'}}
MIDDLEWARE = [
    'django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware',
]
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'APP_DIRS': True, 'OPTIONS': {'context_processors': [
    'django.template.context_processors.request', 'django.contrib.auth.context_processors.auth', 'django.contrib.messages.context_processors.messages',
]}}]
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'
HELPDESK_TEAMS_MODE_ENABLED = HELPDESK_USE_CDN = False
PY
cat >urls.py <<'PY'
from django.http import HttpResponseNotFound
from django.urls import include, path

# The System Settings page needs these names to render. Django's admin is not installed.
models = 'helpdesk_queue helpdesk_presetreply helpdesk_kbcategory helpdesk_kbitem helpdesk_emailtemplate auth_user'.split()
absent = [path(model, lambda request: HttpResponseNotFound(), name=f'{model}_changelist') for model in models]
urlpatterns = [path('absent/', include((absent, 'admin'))), path('', include('helpdesk.urls'))]
PY

# Migrating is slow, so it is done once.
if [ ! -f empty.db ]; then
  django-admin migrate -v 0
  cp desk.db empty.db
fi
cp empty.db desk.db
django-admin shell -v 0 <<'PY'
from django.contrib.auth.models import User
from helpdesk.models import ChecklistTemplate, FollowUp, IgnoreEmail, KBCategory, KBItem, Queue, Ticket

dana = User.objects.create_superuser('dana', 'dana@example.org', 'demo')
marco, priya = (User.objects.create_user(name, f'{name}@example.org', is_staff=True) for name in ['marco', 'priya'])
it, billing, facilities = (Queue.objects.create(title=title, slug=title.lower(), allow_public_submission=True) for title in ['IT', 'Billing', 'Facilities'])
for title, queue, owner, priority, status, sender in [
    ('VPN keeps dropping', it, dana, 2, 1, 'olga'), ('Printer jams on floor 2', it, dana, 3, 1, 'sam'),
    ('Printer out of toner', it, None, 4, 1, 'ruth'), ('Invoice charged twice', billing, dana, 1, 1, 'felix'),
    ('Invoice address is wrong', billing, marco, 3, 1, 'hana'), ('Kitchen tap leaks', facilities, None, 3, 1, 'sam'),
    ('Badge reader broken', facilities, None, 2, 1, 'olga'), ('New laptop for intern', it, dana, 4, 1, 'ruth'),
    ('Refund for March', billing, dana, 3, 3, 'felix'), ('Meeting room too cold', facilities, priya, 5, 1, 'hana'),
]:
    ticket = Ticket.objects.create(
        title=title, queue=queue, assigned_to=owner, priority=priority, status=status, submitter_email=f'{sender}@example.org', description='Please have a look.')
    FollowUp.objects.create(ticket=ticket, title='Ticket Opened', comment='Reported by phone.', public=True, user=dana)
for name, address in [('Newsletters', 'news@example.net'), ('Bounces', 'mailer-daemon@example.net'), ('Build robot', 'ci@example.net')]:
    IgnoreEmail.objects.create(name=name, email_address=address)
for name in ['Onboarding', 'Offboarding']:
    ChecklistTemplate.objects.create(name=name, task_list=['Accounts', 'Badge'])
for name, questions in [('Accounts', ['Reset a password', 'Set up two-factor codes']), ('Payments', ['Get a receipt'])]:
    category = KBCategory.objects.create(name=name, title=name, slug=name.lower(), description=f'Common questions on {name.lower()}.')
    for question in questions:
        KBItem.objects.create(category=category, title=question, question=question, answer='Open your profile and follow the steps.')
PY

exec django-admin runserver --noreload 127.0.0.1:4480
