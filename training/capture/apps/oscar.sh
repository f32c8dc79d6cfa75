#!/usr/bin/env bash
# Serves Oscar's dashboard, with a made-up tea shop, on port 4460.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/oscar
if [ ! -x "$home/venv/bin/django-admin" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install 'django-oscar[sorl-thumbnail]==4.2.1' Django==5.2.20 django-haystack==3.4.0
fi
export PATH=$home/venv/bin:$PATH PYTHONPATH=$home/site DJANGO_SETTINGS_MODULE=settings
mkdir -p "$home/site"
cd "$home/site"

cat >settings.py <<'PY'
import oscar
from oscar.defaults import *

DEBUG, SECRET_KEY, SITE_ID, USE_TZ, ROOT_URLCONF = True, 'demo', 1, True, 'urls'
STATIC_URL, MEDIA_URL, MEDIA_ROOT = '/static/', '/media/', 'media'
INSTALLED_APPS = [app for app in oscar.INSTALLED_APPS if app != 'django.contrib.admin'] + ['sorl.thumbnail']
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'shop.db'}}
MIDDLEWARE = [
    'django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware',
    'oscar.apps.basket.middleware.BasketMiddleware',
]
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'APP_DIRS': True, 'OPTIONS': {'context_processors': [
    'django.template.context_processors.request', 'django.template.context_processors.i18n',
    'django.contrib.auth.context_processors.auth', 'django.contrib.messages.context_processors.messages',
    'oscar.apps.search.context_processors.search_form', 'oscar.core.context_processors.metadata',
]}}]
AUTHENTICATION_BACKENDS = ['oscar.apps.customer.auth_backends.EmailBackend']
HAYSTACK_CONNECTIONS = {'default': {'ENGINE': 'haystack.backends.simple_backend.SimpleEngine'}}
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'
LANGUAGES, LANGUAGE_CODE = [('en', 'English')], 'en'
OSCAR_INITIAL_ORDER_STATUS = OSCAR_INITIAL_LINE_STATUS = 'Pending'
OSCAR_ORDER_STATUS_PIPELINE = OSCAR_LINE_STATUS_PIPELINE = {
    'Pending': ('Being processed', 'Complete', 'Cancelled'), 'Being processed': ('Complete', 'Cancelled'), 'Complete': (), 'Cancelled': (),
}
PY
cat >urls.py <<'PY'
from django.apps import apps
from django.urls import include, path

urlpatterns = [path('i18n/', include('django.conf.urls.i18n')), path('', include(apps.get_app_config('oscar').urls[0]))]
PY

# Migrating is slow, so it is done once.
if [ ! -f empty.db ]; then
  django-admin migrate -v 0
  cp shop.db empty.db
fi
cp empty.db shop.db
django-admin shell -v 0 <<'PY'
from datetime import timedelta
from decimal import Decimal
from django.contrib.auth.models import User
from django.contrib.flatpages.models import FlatPage
from django.utils.timezone import now
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.reviews.models import ProductReview
from oscar.apps.offer.models import Benefit, Condition, ConditionalOffer, Range
from oscar.apps.voucher.models import Voucher
from oscar.test import factories

User.objects.create_superuser('nora', 'nora@example.org', 'demo', first_name='Nora', last_name='Quinn')
people = [
    User.objects.create_user(f'{first}.{last}'.lower(), f'{first}.{last}@example.org'.lower(), first_name=first, last_name=last, is_active=last != 'Berg')
    for first, last in map(str.split, ['Amir Haddad', 'Lena Fischer', 'Lena Novak', 'Tom Okafor', 'Yuki Sato', 'Carla Ruiz', 'Ivan Berg'])
]
products = []
for at, (title, kind, category, price, partner) in enumerate([
    ('Earl Grey', 'Tea', 'Teas > Black', 6, 'Hill Estates'), ('Earl Grey Decaf', 'Tea', 'Teas > Black', 7, 'Hill Estates'),
    ('Sencha', 'Tea', 'Teas > Green', 9, 'Kyoto Leaf'), ('Matcha Powder', 'Tea', 'Teas > Green', 18, 'Kyoto Leaf'),
    ('Glass Teapot', 'Teaware', 'Equipment', 24, 'Potters Guild'), ('Iron Teapot', 'Teaware', 'Equipment', 45, 'Potters Guild'),
    ('Bamboo Whisk', 'Teaware', 'Equipment', 12, 'Kyoto Leaf'), ('Sampler Box', 'Tea', 'Gifts', 30, 'Hill Traders'),
]):
    product = factories.create_product(str(5001 + at), title, kind, partner, f'SKU-{at + 1}', Decimal(price), 40)
    product.categories.add(create_from_breadcrumbs(category))
    products.append(product)
create_from_breadcrumbs('Clearance')
for at, product in enumerate(products):
    basket = factories.create_basket(empty=True)
    basket.add_product(product, 2)
    factories.create_order(str(1001 + at), basket, people[at % 6], status='Pending' if at % 3 else 'Being processed')
for at, (title, score, status) in enumerate([('Lovely aroma', 5, 1), ('Too bitter', 2, 0), ('Buy cheap watches', 1, 0), ('Great colour', 4, 0), ('Arrived cracked', 1, 1)]):
    ProductReview.objects.create(product=products[at], user=people[at], title=title, body='As the title says.', score=score, status=status)
everything = Range.objects.create(name='Whole shop', includes_all_products=True)
for name in ['Summer picks', 'Winter picks']:
    Range.objects.create(name=name)
for name, kind in [('Spring sale', 'Site'), ('Teapot week', 'Site'), ('Ten percent off', 'Voucher')]:
    offer = ConditionalOffer.objects.create(
        name=name, offer_type=kind, condition=Condition.objects.create(range=everything, type='Count', value=1),
        benefit=Benefit.objects.create(range=everything, type='Percentage', value=10))
for name, code in [('Welcome gift', 'HELLO10'), ('Newsletter', 'NEWS10'), ('Student deal', 'STUDY10'), ('Staff deal', 'CREW10')]:
    Voucher.objects.create(name=name, code=code, start_datetime=now(), end_datetime=now() + timedelta(90)).offers.add(offer)
for title in ['About us', 'Delivery', 'Returns policy', 'Privacy policy']:
    FlatPage.objects.create(title=title, url='/' + title.split()[0].lower() + '/', content='To be written.').sites.add(1)
PY

exec django-admin runserver --noreload 127.0.0.1:4460
