#!/usr/bin/env bash
# Serves Wagtail's starter site on port 4230.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/wagtail
if [ ! -x "$home/venv/bin/wagtail" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --only-binary :all: wagtail==8.1.1
fi
export PATH=$home/venv/bin:$PATH

if [ ! -f "$home/site/seeded" ]; then
  rm -rf "$home/site"
  mkdir "$home/site"
  cd "$home/site"
  wagtail start bakery .
  printf '\nWAGTAIL_ENABLE_UPDATE_CHECK = False\nWAGTAIL_GRAVATAR_PROVIDER_URL = None\nWAGTAIL_ENABLE_WHATS_NEW_BANNER = False\n' >>bakery/settings/base.py
  python manage.py migrate -v 0
  python manage.py shell -v 0 <<'PY'
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from home.models import HomePage
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document

admin = User.objects.create_superuser('rosa', 'rosa@example.org', 'demo', first_name='Rosa', last_name='Marin')
for first, last in [('Ben', 'Adler'), ('Chloe', 'Dubois'), ('Ben', 'Kaplan')]:
    User.objects.create_user(last.lower(), f'{last.lower()}@example.org', first_name=first, last_name=last)
home = HomePage.objects.get()
for title, live in [('About us', True), ('Sourdough guide', True), ('Summer menu', False), ('Winter menu', True), ('Careers', False)]:
    page = home.add_child(instance=HomePage(title=title, live=False, owner=admin))
    revision = page.save_revision(user=admin, log_action=True)
    if live:
        revision.publish(user=admin)
for title in ['Allergen chart', 'Wholesale prices', 'Catering brochure']:
    Document.objects.create(title=title, file=ContentFile(b'demo', name=title.lower().replace(' ', '-') + '.pdf'))
Redirect.add_redirect('/jobs', '/careers/')
PY
  touch seeded
fi

cd "$home/site"
exec python manage.py runserver --noreload 127.0.0.1:4230
