#!/usr/bin/env bash
# Serves Debian 12's Shaarli 0.12.1 on port 4430.
set -euo pipefail

if [ ! -d /usr/share/shaarli ] || [ ! -d /usr/share/fonts-fork-awesome ]; then
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends php-cli php-cgi fonts-fork-awesome 'shaarli=0.12.1*'
fi

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/shaarli
rm -rf "$home"
mkdir -p "$home"/{data,cache/{tmp,cache,pagecache},sessions}
cp -rL /usr/share/shaarli "$home/app"
cd "$home/app"
# Debian's build has its folders written into the code.
sed -i "s|/var/lib/shaarli|$home|; s|/var/cache/shaarli|$home/cache|" application/config/ConfigManager.php
sed -i "s|/usr/share/shaarli|$home/app|" index.php init.php autoload.php

cat >router.php <<'PHP'
<?php
if (is_file(__DIR__ . parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH))) return false;
$_SERVER['SCRIPT_NAME'] = '/index.php';
require 'index.php';
PHP

php <<'PHP'
<?php
require 'autoload.php';
require_once 'application/Utils.php';
require_once 'application/http/UrlUtils.php';
require_once 'application/bookmark/LinkUtils.php';
$conf = new Shaarli\Config\ConfigManager();
foreach ([
  'credentials.login' => 'ines', 'credentials.salt' => 'salt', 'credentials.hash' => sha1('demo' . 'ines' . 'salt'),
  'general.title' => 'Link Shelf', 'general.timezone' => 'Europe/Lisbon', 'general.retrieve_description' => false,
  'updates.check_updates' => false, 'thumbnails.mode' => 'none', 'api.enabled' => true, 'api.secret' => 'localcapture',
] as $key => $value) $conf->set($key, $value);
$conf->write(true);
$links = new Shaarli\Bookmark\BookmarkArray();
foreach ([
  ['Sourdough starter guide', 'baking recipes', false], ['Sourdough pizza dough', 'baking recipes', false],
  ['Night trains in Europe', 'travel trains', false], ['Lisbon walking map', 'travel maps', false],
  ['Tax return checklist', 'finance todo', true], ['Git rebase explained', 'dev howto', false],
  ['Git hooks cookbook', 'dev', false], ['Birthday gift ideas', 'family todo', true],
  ['Balcony tomatoes', 'garden howto', false], ['Fixing a flat tyre', 'cycling howto', false],
] as $id => [$title, $tags, $private]) {
  $link = (new Shaarli\Bookmark\Bookmark())->setId($id)->setTitle($title)->setTagsString($tags)->setPrivate($private)
    ->setUrl('https://example.org/' . strtolower(strtr($title, ' ', '-')))->setCreated(new DateTime('2025-03-' . (10 + intdiv($id, 3)) . " 09:0$id"));
  $link->setSticky($title === 'Tax return checklist');
  $link->validate();
  $links[$id] = $link;
}
$links->reorder();
file_put_contents($conf->get('resource.datastore'), '<?php /* ' . base64_encode(gzdeflate(serialize($links))) . ' */ ?>');
PHP

# Without curl and URL wrappers, Shaarli cannot fetch the pages that are bookmarked.
exec php -d allow_url_fopen=0 -d disable_functions=curl_init -d session.save_path="$home/sessions" -S 127.0.0.1:4430 router.php
