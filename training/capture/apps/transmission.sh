#!/usr/bin/env bash
# Serves Transmission's web interface on 127.0.0.1:4140. The torrents are private and have no trackers, and
# DHT, peer exchange, local discovery and port mapping are off.
set -euo pipefail
home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/transmission"
version=3.00-2.1+deb12u1
mkdir -p "$home"
cd "$home"
if [ ! -x root/usr/bin/transmission-daemon ]; then
  # Unpacked, not installed: the package would start a system service with peer discovery on.
  apt-get download "transmission-daemon=$version" "transmission-common=$version" libevent-2.1-7 libminiupnpc17 libnatpmp1
  for package in ./*.deb; do dpkg -x "$package" root; done
fi
rm -rf config Downloads watch
mkdir config Downloads watch

cat > config/settings.json <<'JSON'
{
  "rpc-bind-address": "127.0.0.1", "rpc-port": 4140,
  "bind-address-ipv4": "127.0.0.1", "bind-address-ipv6": "::1", "peer-port": 4141,
  "dht-enabled": false, "pex-enabled": false, "lpd-enabled": false, "utp-enabled": false, "port-forwarding-enabled": false,
  "download-dir": "Downloads", "watch-dir": "watch", "watch-dir-enabled": true, "speed-limit-up-enabled": true
}
JSON
python3 - <<'PY'
def encode(value):
    if isinstance(value, int):
        return b"i%de" % value
    if isinstance(value, str):
        return b"%d:%s" % (len(value), value.encode())
    if isinstance(value, list):
        return b"l" + b"".join(map(encode, value)) + b"e"
    return b"d" + b"".join(encode(key) + encode(value[key]) for key in sorted(value)) + b"e"

TORRENTS = {
    "Big Buck Bunny": ["movie.mp4", "poster.jpg", "subtitles.srt"],
    "Debian 12 installer": ["netinst.iso", "checksums.txt"],
    "Open Goldberg Variations": ["aria.flac", "score.pdf"],
    "Sintel": ["sintel.mkv", "trailer.mp4"],
}
for name, files in TORRENTS.items():
    info = {"name": name, "private": 1, "piece length": 1 << 20, "pieces": "0" * 20 * len(files),
            "files": [{"length": 1 << 20, "path": [file]} for file in files]}
    with open(f"watch/{name}.torrent", "wb") as out:
        out.write(encode({"info": info}))
PY
export LD_LIBRARY_PATH="$PWD/root/usr/lib/$(uname -m)-linux-gnu" TRANSMISSION_WEB_HOME="$PWD/root/usr/share/transmission/web"
exec root/usr/bin/transmission-daemon --foreground --config-dir config
