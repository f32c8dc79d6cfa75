#!/usr/bin/env bash
# Serves qBittorrent's web interface on 127.0.0.1:4500. The torrents are private and have no trackers, peers are bound to
# loopback, and DHT, peer exchange, local discovery, port mapping and the download of the country database are off.
set -euo pipefail
home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/qbittorrent"
mkdir -p "$home"
cd "$home"
if [ ! -x root/usr/bin/qbittorrent-nox ]; then
  apt-get download qbittorrent-nox=4.5.2-3+deb12u1 libtorrent-rasterbar2.0 libpcre2-16-0 libdouble-conversion3 \
    libqt5{core5a,dbus5,network5,sql5,xml5}
  for package in ./*.deb; do dpkg -x "$package" root; done
fi

data="$(mktemp -d)"
trap 'kill "${server:-}" 2>/dev/null && wait; rm -rf "$data"' EXIT
cd "$data"
mkdir -p qBittorrent/config
cat > qBittorrent/config/qBittorrent.conf <<CONF
[LegalNotice]
Accepted=true
[Meta]
MigrationVersion=4
[BitTorrent]
Session\DHTEnabled=false
Session\PeXEnabled=false
Session\LSDEnabled=false
Session\Interface=lo
Session\InterfaceName=lo
Session\InterfaceAddress=127.0.0.1
Session\Port=4501
Session\QueueingSystemEnabled=true
Session\MaxActiveDownloads=20
Session\MaxActiveTorrents=20
Session\DefaultSavePath=$data/Downloads
[Network]
PortForwardingEnabled=false
[Preferences]
Connection\ResolvePeerCountries=false
General\Locale=en
WebUI\Address=127.0.0.1
WebUI\Port=4500
WebUI\UseUPnP=false
WebUI\LocalHostAuth=false
CONF
LD_LIBRARY_PATH="$home/root/usr/lib/$(uname -m)-linux-gnu" "$home/root/usr/bin/qbittorrent-nox" --profile="$data" &
server=$!
api=http://127.0.0.1:4500/api/v2
until curl -fso /dev/null "$api/app/version"; do kill -0 "$server"; sleep 1; done

while IFS='|' read -r name category tags paused; do
  printf 'd4:infod6:lengthi1048576e4:name%d:%s12:piece lengthi1048576e6:pieces20:%020d7:privatei1eee' "${#name}" "$name" 0 > seed.torrent
  curl -fsSo /dev/null -F torrents=@seed.torrent -F "category=$category" -F "tags=$tags" -F "paused=$paused" "$api/torrents/add"
done <<'ROWS'
Big Buck Bunny|Films|family|false
Sintel|Films|keep|false
Sintel trailer|Films||true
Tears of Steel|Films||true
Debian 12 installer|Linux|work|false
Debian 11 installer|Linux|old|true
Fedora Workstation|Linux|work|false
Open Goldberg Variations|Music|keep|false
Moby Dick audiobook|Books|family|true
City map tiles|||false
ROWS
echo 'qBittorrent is ready'
wait "$server"
